/* replay.c: runs a fuzz target on the files named, where there is no libFuzzer. */
#include "harness.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    static uint8_t data[1 << 16];
    for (int i = 1; i < argc; i++) {
        fprintf(stderr, "%s\n", argv[i]);
        FILE *file = fopen(argv[i], "rb");
        if (!file)
            return 1;
        size_t size = fread(data, 1, sizeof data, file);
        bool whole = feof(file);
        fclose(file);
        if (!whole)
            return 1;
        LLVMFuzzerTestOneInput(data, size);
    }
    return argc > 1 ? 0 : 1;
}
