/* Gives each named file to a target once. libFuzzer's own main() takes its place when fuzzing. */
#include "fuzz.h"

int main(int count, char **paths)
{
    for (int i = 1; i < count; i++) {
        fprintf(stderr, "%s\n", paths[i]);
        FILE *file = fopen(paths[i], "rb");
        REQUIRE(file && fseek(file, 0, SEEK_END) == 0);
        size_t size = (size_t)ftell(file);
        uint8_t *data = malloc(size > 0 ? size : 1);
        REQUIRE(data && fseek(file, 0, SEEK_SET) == 0 && fread(data, 1, size, file) == size);
        fclose(file);
        LLVMFuzzerTestOneInput(data, size);
        free(data);
    }
    return 0;
}
