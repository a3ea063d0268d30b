#include "platform/desktop.h"

#include "platform/win32/wide.h"

// These need windows.h first.
#include <bcrypt.h>
#include <shellapi.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/fail.h"

namespace shatter {

bool open_in_browser(const std::string& address) {
  std::wstring wide = to_wide(address);
  if (address.find("://") == address.npos) std::ranges::replace(wide, L'/', L'\\');
  SHELLEXECUTEINFOW request{};
  request.cbSize = sizeof request;
  request.fMask = SEE_MASK_NOASYNC | SEE_MASK_FLAG_NO_UI;  // This process may end at once.
  request.lpFile = wide.c_str();
  request.nShow = SW_SHOWNORMAL;
  return ::ShellExecuteExW(&request) != 0;
}

std::string random_token() {
  std::array<std::uint64_t, 2> bits{};
  if (::BCryptGenRandom(nullptr, reinterpret_cast<PUCHAR>(bits.data()), sizeof bits,
                        BCRYPT_USE_SYSTEM_PREFERRED_RNG) != 0) {
    fail(ErrorKind::output, "the system gives no random numbers for a token");
  }
  return fmt::format("{:016x}{:016x}", bits[0], bits[1]);
}

}  // namespace shatter
