// hold_file PATH [share]: keeps a file open as an engine does, until stdin ends. Others may only
// read it, or with `share` do anything.
#include <windows.h>

#include <cstdio>

int main(int count, char** words) {
  const DWORD shared = FILE_SHARE_READ | (count > 2 ? FILE_SHARE_WRITE | FILE_SHARE_DELETE : 0);
  if (count < 2 || ::CreateFileA(words[1], GENERIC_READ, shared, nullptr, OPEN_EXISTING, 0,
                                 nullptr) == INVALID_HANDLE_VALUE) {
    return 1;
  }
  std::puts("held");
  std::fflush(stdout);
  while (std::getchar() != EOF) continue;
  return 0;
}
