// Uses every name in the headers of 0.1.0.

#include <shatter/bake.h>
#include <shatter/error.h>
#include <shatter/verify.h>
#include <shatter/version.h>

#include <atomic>

static_assert(static_cast<int>(shatter::ErrorKind::output) == 1);
static_assert(static_cast<int>(shatter::ErrorKind::request) == 2);
static_assert(static_cast<int>(shatter::ErrorKind::input) == 3);
static_assert(static_cast<int>(shatter::ErrorKind::unmet) == 4);

int main(int argc, char** argv) {
  if (argc != 2 || *shatter::version() == '\0') return 1;

  std::atomic<bool> heard = false;
  shatter::BakeRequest request{argv[1], "out", {"fracture.0.shards=3"}, 1};
  request.progress = [&](std::string_view, double) { heard = true; };
  const auto [manifest, files, shard_count, warnings, report] = shatter::fracture(request);
  if (shard_count != 3 || files.size() != 3 || !warnings.empty() || report.empty()) return 2;
  if (!shatter::verify(manifest).empty()) return 3;

  request.settings.emplace_back("simulation.frames=4");
  const shatter::BakeResult baked = shatter::bake(request);
  if (!heard || baked.shard_count != 3 || !shatter::verify(baked.manifest).empty()) return 4;

  try {
    request.input = "missing.obj";
    shatter::bake(request);
  } catch (const shatter::Error& error) {
    return error.kind() == shatter::ErrorKind::input ? 0 : 5;
  }
  return 6;
}
