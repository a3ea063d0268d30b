// hold_file PATH: keeps a file open as an engine does, for others only to read, until stdin ends.
#include <windows.h>

#include <cstdio>

int main(int count, char** words) {
  if (count != 2 || ::CreateFileA(words[1], GENERIC_READ, FILE_SHARE_READ, nullptr, OPEN_EXISTING,
                                  0, nullptr) == INVALID_HANDLE_VALUE) {
    return 1;
  }
  std::puts("held");
  std::fflush(stdout);
  while (std::getchar() != EOF) continue;
  return 0;
}
