/* A g++.exe for Wine: it hands its arguments to the host's cross compiler, named by CXX.

   A Unix program knows neither Windows paths nor Wine's pipes. So paths are converted, and the
   compiler's messages pass through a file. */

#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

/* -static, because the host's libstdc++ DLL is not on Wine's PATH. */
#define SCRIPT "cd \"$1\" && log=$2 && shift 2 && exec " CXX " -static \"$@\" >\"$log\" 2>&1"

static char *unix_path(const wchar_t *path)
{
    char *(*convert)(const wchar_t *) =
        (void *)GetProcAddress(GetModuleHandleW(L"kernel32"), "wine_get_unix_file_name");
    return convert(path);
}

static char *unix_argument(const wchar_t *argument)
{
    char *text = argument[0] != L'-' && wcschr(argument, L'\\') ? unix_path(argument) : NULL;
    if (!text) {
        int size = WideCharToMultiByte(CP_UTF8, 0, argument, -1, NULL, 0, NULL, NULL);
        text = malloc(size);
        WideCharToMultiByte(CP_UTF8, 0, argument, -1, text, size, NULL, NULL);
    }
    return text;
}

/* CreateProcess can start a Unix program, but cannot wait for it. */
static int run_and_wait(char **command)
{
    LONG (*spawn)(char **, int) =
        (void *)GetProcAddress(GetModuleHandleW(L"ntdll"), "__wine_unix_spawnvp");
    return spawn(command, TRUE);
}

int wmain(int count, wchar_t **arguments)
{
    wchar_t folder[MAX_PATH], log[MAX_PATH];
    GetTempPathW(MAX_PATH, folder);
    GetTempFileNameW(folder, L"gxx", 0, log);

    char *shell[] = {"/bin/sh", "-c", SCRIPT, "sh", unix_path(L"."), unix_path(log)};
    char **command = calloc(ARRAYSIZE(shell) + count, sizeof *command);
    memcpy(command, shell, sizeof shell);
    for (int i = 1; i < count; i++)
        command[ARRAYSIZE(shell) + i - 1] = unix_argument(arguments[i]);
    int status = run_and_wait(command);

    FILE *messages = _wfopen(log, L"rb");
    for (int byte; (byte = getc(messages)) != EOF;)
        putc(byte, stderr);
    fclose(messages);
    DeleteFileW(log);
    return status;
}
