#include "progress.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define QUIET_SECONDS 0.4
#define REDRAW_SECONDS 0.1
#define BAR_COLUMNS 30
#define LINE_COLUMNS 70

static volatile sig_atomic_t interrupted;

static struct {
    bool wanted, shown;
    double started, next_draw;
    struct sigaction previous;
} bar;

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void draw(double done, double seconds)
{
    char cells[BAR_COLUMNS + 1] = "", line[LINE_COLUMNS + 1];
    for (int i = 0; i < BAR_COLUMNS; i++)
        cells[i] = i + 1 <= done * BAR_COLUMNS ? '#' : '.';
    if (done < 0)
        snprintf(line, sizeof line, "Working, %.0f s (Ctrl-C stops)", seconds);
    else
        snprintf(line, sizeof line, "[%s] %3.0f%%, %.0f s (Ctrl-C stops)", cells, floor(done * 100),
                 seconds);
    fprintf(stderr, "\r%-*s", LINE_COLUMNS, line);
    bar.shown = true;
}

static bool on_progress(void *user, double done)
{
    (void)user;
    double now = seconds_now();
    if (bar.wanted && now >= bar.next_draw) {
        draw(done, now - bar.started);
        bar.next_draw = now + REDRAW_SECONDS;
    }
    return !interrupted;
}

static void on_interrupt(int signal_number)
{
    (void)signal_number;
    interrupted = 1;
}

void cli_progress_start(odds_ctx *ctx)
{
    struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, &bar.previous);
    bar.wanted = isatty(STDERR_FILENO);
    bar.started = seconds_now();
    bar.next_draw = bar.started + QUIET_SECONDS;
    odds_ctx_set_progress(ctx, on_progress, NULL);
}

void cli_progress_end(odds_ctx *ctx)
{
    odds_ctx_set_progress(ctx, NULL, NULL);
    sigaction(SIGINT, &bar.previous, NULL);
    /* The terminal echoes ^C after the line. */
    if (bar.shown)
        fprintf(stderr, "\r%*s\r", LINE_COLUMNS + (int)strlen("^C^C"), "");
}
