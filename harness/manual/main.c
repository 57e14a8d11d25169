/* Run by the build: write-manual MAN_PAGE BASH_COMPLETION */
#include "formats/files.h"
#include "manual.h"

#include <stdio.h>

int main(int argc, char **argv) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) page = man_page();
    g_autoptr(GString) completion = bash_completion();
    if (argc == 3 && file_write(argv[1], page->str, page->len, &error) &&
        file_write(argv[2], completion->str, completion->len, &error))
        return EXIT_WELL;
    fprintf(stderr, "write-manual: %s\n", error ? error->message : "name the two files to write");
    return EXIT_BAD_INPUT;
}
