#include "base/numbers.h"

#include <charconv>
#include <cmath>
#include <string>

namespace shatter {
namespace {

std::optional<double> parse_plain_number(std::string_view word) {
  double value = 0;
  const char* const limit = word.data() + word.size();
  const auto [end, error] = std::from_chars(word.data(), limit, value);
  if (end != limit) return std::nullopt;
  const bool underflows = error == std::errc::result_out_of_range && word.find("e-") != word.npos;
  if (underflows || (error == std::errc{} && std::isfinite(value))) return value;
  return std::nullopt;
}

}  // namespace

std::optional<double> parse_number(std::string_view word) {
  if (const auto value = parse_plain_number(word)) return value;

  std::string plain = lower_case(word);
  for (const std::string_view minus : {"\u2212", "\u2013"}) {
    if (plain.starts_with(minus)) plain.erase(0, minus.size() - 1).front() = '-';
  }
  if (plain.starts_with('+') && !plain.starts_with("+-")) plain.erase(0, 1);
  for (char& c : plain) c = c == ',' ? '.' : c == 'd' ? 'e' : c;
  return parse_plain_number(plain);
}

std::optional<std::int64_t> parse_integer(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  std::int64_t value = 0;
  const char* const limit = word.data() + word.size();
  const auto [end, error] = std::from_chars(word.data(), limit, value);
  if (error != std::errc{} || end != limit) return std::nullopt;
  return value;
}

double require_number(std::string_view word, const FileLine& where) {
  if (const auto value = parse_number(word)) return *value;
  if (word.empty()) where.fail("a number is missing");
  where.fail("{} is not a finite number", excerpt(word));
}

std::int64_t require_integer(std::string_view word, const FileLine& where) {
  if (const auto value = parse_integer(word)) return *value;
  if (word.empty()) where.fail("a number is missing");
  where.fail("{} is not a whole number", excerpt(word));
}

}  // namespace shatter
