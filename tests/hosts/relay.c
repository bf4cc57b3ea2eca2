/* Stands in for dot.exe or z3.exe under Wine, by running the Linux program of its own name. Wine
 * cannot wait for such a program, so the two meet in files. As in a real Windows build, z3's lines
 * end in CRLF. */
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

static const char script[] = "\"cd $RELAY_FOLDER; id=$0; timeout 60 $@ <$id.in >$id.out; echo $? "
                             ">$id.new; mv $id.new $id.end\"";

static FILE *open_own(const char *ending, const char *mode)
{
    char path[MAX_PATH];
    (void)snprintf(path, sizeof path, "%s/%d.%s", getenv("RELAY_FOLDER"), _getpid(), ending);
    return fopen(path, mode);
}

static void copy(FILE *from, FILE *to)
{
    for (int byte = 0; (byte = getc(from)) != EOF;) {
        (void)putc(byte, to);
    }
    (void)fclose(from);
    (void)fclose(to);
}

int main(int argc, char **argv)
{
    char id[16];
    const char *words[16] = {"sh", "-c", script, id, argv[0]};
    (void)snprintf(id, sizeof id, "%d", _getpid());
    for (int i = 1; i < argc && i < 10; i++) {
        words[4 + i] = argv[i];
    }
    (void)_setmode(_fileno(stdin), _O_BINARY);
    (void)_setmode(_fileno(stdout), strcmp(argv[0], "z3") == 0 ? _O_TEXT : _O_BINARY);
    copy(stdin, open_own("in", "wb"));
    (void)_spawnv(_P_NOWAIT, "Z:\\bin\\sh.", words);

    FILE *end = NULL;
    while ((end = open_own("end", "rbD")) == NULL) {
        Sleep(5);
    }
    const bool failed = getc(end) != '0';
    (void)fclose(end);
    copy(open_own("out", "rb"), stdout);
    return failed;
}
