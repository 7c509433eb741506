/* The simulator's baseline: the loops that a careful programmer writes first, with a fast
 * generator. Prints the processor time taken and the count of each outcome, as JSON. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    MAX_DICE = 100,
    SETTINGS = 4,
};

/* SplitMix64, by Steele, Lea and Flood. Its bias, one part in a billion, is left in. */
static int roll_d6(uint64_t *state)
{
    *state += 0x9e3779b97f4a7c15;
    uint64_t bits = (*state ^ *state >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    bits ^= bits >> 31;
    return (int)((bits >> 32) * 6 >> 32) + 1;
}

/* Rolls a pool, and keeps the dice that beat the armour, highest first. Returns how many. */
static int roll_pool(uint64_t *state, int dice, int armour, int *sorted)
{
    int count = 0;
    for (int i = 0; i < dice; i++) {
        int face = roll_d6(state);
        if (face > armour) {
            int place = count++;
            for (; place > 0 && sorted[place - 1] < face; place--)
                sorted[place] = sorted[place - 1];
            sorted[place] = face;
        }
    }
    return count;
}

static void saga(int attack, int defence, int armour, long trials, long *counts)
{
    uint64_t state = 0;
    int attackers[MAX_DICE], defenders[MAX_DICE];
    for (long trial = 0; trial < trials; trial++) {
        int attacks = roll_pool(&state, attack, armour, attackers);
        int defences = roll_pool(&state, defence, armour, defenders);
        int hits = 0;
        for (int i = 0; i < attacks; i++)
            hits += i >= defences || attackers[i] > defenders[i];
        counts[hits]++;
    }
}

/* Serpent's Fangs: each mount hits on 4+, for two impact dice, each for two damage dice. Only the
 * dice that a player would pick up are rolled. */
static void fangs(int mounts, int shields, long trials, long *counts)
{
    uint64_t state = 0;
    for (long trial = 0; trial < trials; trial++) {
        int hits = 0, through = 0, hull = 0;
        for (int i = 0; i < mounts; i++)
            hits += roll_d6(&state) >= 4;
        for (int i = 0; i < 2 * hits; i++)
            through += roll_d6(&state) > shields;
        for (int i = 0; i < 2 * through; i++)
            hull += roll_d6(&state) % 2;
        counts[hull]++;
    }
}

int main(int argc, char **argv)
{
    int settings[SETTINGS] = {0};
    int valid =
        (argc == 6 && strcmp(argv[2], "saga") == 0) || (argc == 5 && strcmp(argv[2], "fangs") == 0);
    for (int i = 3; valid && i < argc; i++) {
        long setting = strtol(argv[i], NULL, 10);
        valid = setting >= 0 && setting <= MAX_DICE;
        settings[i - 3] = (int)setting;
    }
    if (!valid) {
        (void)fputs("usage: scalar TRIALS saga ATTACK DEFENCE ARMOUR\n"
                    "       scalar TRIALS fangs MOUNTS SHIELDS\n",
                    stderr);
        return 2;
    }
    long trials = strtol(argv[1], NULL, 10), counts[4 * MAX_DICE + 1] = {0};
    clock_t start = clock();
    if (argc == 6)
        saga(settings[0], settings[1], settings[2], trials, counts);
    else
        fangs(settings[0], settings[1], trials, counts);
    printf("{\"cpu\": %g, \"outcomes\": [", (double)(clock() - start) / CLOCKS_PER_SEC);
    for (int value = 0; value <= 4 * settings[0]; value++)
        printf("%s[%d, %.17g]", value > 0 ? ", " : "", value,
               (double)counts[value] / (double)trials);
    puts("]}");
    return 0;
}
