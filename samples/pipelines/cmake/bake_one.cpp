#include <shatter/bake.h>

#include <iostream>

int main(int argc, char** argv) try {
  const shatter::BakeResult result = shatter::bake({argc > 1 ? argv[1] : "", "out", {"seed=7"}});
  std::cout << result.shard_count << " shards in " << result.manifest << '\n';
} catch (const shatter::Error& error) {
  std::cerr << error.what() << '\n';
  return static_cast<int>(error.kind());
}
