// A git.exe that hands its arguments to Linux's Git, as Git for Windows cannot fork under Wine.
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <windows.h>

// A path on a drive becomes a Unix path, and any other word UTF-8.
static char *for_unix(const WCHAR *word) {
  char *(*unix_name)(const WCHAR *) = (void *)GetProcAddress(GetModuleHandleA("kernel32"), "wine_get_unix_file_name");
  char *text = word[0] && word[1] == ':' ? unix_name(word) : NULL;
  if (text) return text;
  int size = WideCharToMultiByte(CP_UTF8, 0, word, -1, NULL, 0, NULL, NULL);
  WideCharToMultiByte(CP_UTF8, 0, word, -1, text = malloc(size), size, NULL, NULL);
  return text;
}

static void copy(FILE *from, FILE *to) {
  _setmode(_fileno(from), _O_BINARY), _setmode(_fileno(to), _O_BINARY);
  for (int byte; (byte = getc(from)) != EOF;) putc(byte, to);
  fclose(from), fclose(to);
}

// A Unix program cannot use Windows' pipes, so the three streams go through files.
int wmain(int count, WCHAR **words) {
  LONG (WINAPI *spawn)(char **, int) = (void *)GetProcAddress(GetModuleHandleA("ntdll"), "__wine_unix_spawnvp");
  WCHAR here[32768], streams[3][MAX_PATH];
  GetCurrentDirectoryW(32768, here);
  for (int i = 0; i < 3; i++) GetTempFileNameW(L"C:\\windows\\temp", L"git", 0, streams[i]);
  char *start[] = {"/bin/sh", "-c",
    "cd \"$0\" && exec <\"$1\" >\"$2\" 2>\"$3\" && shift 3 && "
    "exec /usr/bin/git -c core.ignorecase=true -c init.defaultBranch=main "
    "-c user.name=dev -c user.email=dev@example.com \"$@\"",
    for_unix(here), for_unix(streams[0]), for_unix(streams[1]), for_unix(streams[2])};
  char **all = memcpy(calloc(count + 7, sizeof *all), start, sizeof start);
  BOOL reads_input = FALSE;
  for (int i = 1; i < count; i++) {
    all[6 + i] = for_unix(words[i]);
    reads_input |= wcsstr(words[i], L"--stdin") || wcsstr(words[i], L"--batch") || wcsstr(words[i], L"--index-info") ||
                   wcsstr(words[i], L"--pathspec-from-file=-");
  }
  // An input that was merely inherited may never end.
  if (reads_input) copy(stdin, _wfopen(streams[0], L"wb"));
  LONG status = spawn(all, 1);
  copy(_wfopen(streams[1], L"rb"), stdout), copy(_wfopen(streams[2], L"rb"), stderr);
  for (int i = 0; i < 3; i++) DeleteFileW(streams[i]);
  return status;
}
