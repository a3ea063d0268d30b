#include "read/read_sites.h"

#include <algorithm>
#include <array>
#include <optional>

#include "base/numbers.h"
#include "read/lines.h"

namespace shatter {
namespace {

using SiteFields = std::vector<std::string_view>;

std::string_view unwrapped(std::string_view field, std::string_view wrappers) {
  const std::size_t first = field.find_first_not_of(wrappers);
  if (first == field.npos) return {};
  return field.substr(first, field.find_last_not_of(wrappers) + 1 - first);
}

/// Splits outside quotes. A separator of ' ' stands for any run of spaces.
SiteFields split_site_row(std::string_view line, char separator) {
  SiteFields fields;
  bool quoted = false;
  std::size_t start = 0;
  for (std::size_t i = 0; i <= line.size(); ++i) {
    if (i < line.size()) {
      quoted ^= line[i] == '"';
      if (quoted || (separator == ' ' ? !is_space(line[i]) : line[i] != separator)) continue;
    }
    if (separator != ' ' || i > start) {
      fields.push_back(unwrapped(line.substr(start, i - start), " \t\"'"));
    }
    start = i + 1;
  }
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  return fields;
}

/// A comma separates values only where nothing else does; otherwise it is a decimal comma.
SiteFields site_fields(std::string_view line) {
  line = unwrapped(line, " \t()[]{}");
  if (line.ends_with("],") || line.ends_with("),")) line.remove_suffix(2);
  for (const char separator : {';', '|'}) {
    if (line.find(separator) != line.npos) return split_site_row(line, separator);
  }
  SiteFields by_tab = split_site_row(line, '\t');
  SiteFields by_comma = split_site_row(line, ',');
  const auto has_edge_comma = [](std::string_view f) {
    return f.ends_with(',') || f.starts_with(',');
  };
  const auto are_values = [&](const SiteFields& fields) {
    return fields.size() >= 3 && std::none_of(fields.begin(), fields.end(), has_edge_comma);
  };
  if (are_values(by_tab) && std::find(by_tab.begin(), by_tab.end(), "") == by_tab.end()) {
    return by_tab;
  }
  const auto numbers_in = [](const SiteFields& fields) {
    return std::count_if(fields.begin(), fields.end(), parse_number);
  };
  SiteFields by_space = split_site_row(line, ' ');
  if (by_comma.size() == 1) return by_space;
  return are_values(by_space) && numbers_in(by_space) >= 3 ? by_space : by_comma;
}

/// The axis that a heading such as "X", "x (m)", "pos_x" or "P.x" names.
std::optional<std::size_t> axis_of_heading(std::string_view heading) {
  std::string name = lower_case(trimmed(heading.substr(0, heading.find_first_of("(["))));
  for (const std::string_view word :
       {"position", "coordinate", "location", "coord", "point", "site", "pos", "p"}) {
    if (const std::size_t at = name.find(word); at != std::string::npos)
      name.erase(at, word.size());
  }
  const std::string_view letter = unwrapped(name, " _.:-#/");
  if (letter.size() != 1 || letter[0] < 'x' || letter[0] > 'z') return std::nullopt;
  return letter[0] - 'x';
}

using SiteColumns = std::array<std::size_t, 3>;

std::optional<SiteColumns> columns_of_header(const SiteFields& fields) {
  std::array<std::optional<std::size_t>, 3> found;
  std::size_t column = 0;
  for (const std::string_view field : fields) {
    if (field.starts_with('(') || field.starts_with('[')) continue;  // The unit in "x (m) y (m)".
    if (const auto axis = axis_of_heading(field); axis && !found[*axis]) found[*axis] = column;
    ++column;
  }
  const auto& [x, y, z] = found;
  if (!x || !y || !z) return std::nullopt;
  return SiteColumns{*x, *y, *z};
}

/// Whether a field is a number, or what a slip has left of one, such as "O.25" or "0.5m". A date or
/// a time is neither.
bool resembles_number(std::string_view field) {
  const auto digits = std::ranges::count_if(field, [](char c) { return c >= '0' && c <= '9'; });
  const auto letters =
      std::ranges::count_if(lower_case(field), [](char c) { return c >= 'a' && c <= 'z'; });
  const bool has_point = field.find_first_of(".,") != field.npos;
  const bool is_date =
      has_point ? field.size() == 10 && field[2] == '.' && field[5] == '.'
                : field.find_first_of(":/") != field.npos || std::ranges::count(field, '-') > 1;
  return digits > letters && !is_date;
}

/// What programs print for a value that they could not compute.
bool is_missing_value(std::string_view field) {
  const std::string word = lower_case(unwrapped(field, "+-<>"));
  constexpr std::array<std::string_view, 9> words{"nan",  "inf",  "infinity", "na",       "n/a",
                                                  "null", "none", "nil",      "undefined"};
  return std::ranges::count(words, word) > 0 || word.starts_with("nan(") || word.starts_with("1.#");
}

/// Whether a field is a number but for letters that a scanner or a typist took for 0 and 1.
bool is_misread_number(std::string_view field) {
  return field.find_first_not_of("0123456789.,+-oOlI") == field.npos &&
         field.find_first_of("0123456789") != field.npos &&
         field.find_first_of("oOlI") != field.npos;
}

/// A site in any other row would be refused, so the first must not pass for a title.
bool is_garbled_site(const SiteFields& fields) {
  const auto numbers = std::ranges::count_if(fields, [](std::string_view field) {
    return resembles_number(field) || is_misread_number(field);
  });
  // Numbers and gaps alone make no title.
  const auto gaps = std::ranges::count_if(fields, [](std::string_view field) {
    return is_missing_value(field) || field.find_first_not_of("?*") == field.npos;
  });
  if (fields.size() == 3 && numbers + gaps == 3 && numbers > 0) return true;
  if (fields.size() >= 3) return 3 * static_cast<std::size_t>(numbers) >= 2 * fields.size();
  // Values that have run together.
  const auto is_run = [](std::string_view field) { return std::ranges::count(field, '.') > 1; };
  return numbers == std::ssize(fields) && (numbers == 2 || std::ranges::any_of(fields, is_run));
}

/// Above the data, a row that is mostly words is a title, and a lone whole number is a count.
bool is_site_heading(const SiteFields& fields) {
  if (fields.size() == 1 && parse_integer(fields[0])) return true;
  // A site that could not be computed is no title.
  const std::string first = lower_case(unwrapped(fields[0], "+-"));
  if (first == "nan" || first == "inf" || first == "infinity") return false;
  if (std::ranges::all_of(fields, is_missing_value)) return false;
  if (is_garbled_site(fields)) return false;
  const auto numbers = std::count_if(fields.begin(), fields.end(), parse_number);
  return !parse_number(fields[0]) && 2 * static_cast<std::size_t>(numbers) <= fields.size();
}

/// A row that begins with a spreadsheet's error would pass for a comment.
void refuse_error_cells(std::string_view line, const FileLine& where) {
  for (const std::string_view error :
       {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}) {
    if (unwrapped(line, "\"").starts_with(error)) where.fail("{} is not a number", excerpt(error));
  }
}

Vec3 site_of(SiteFields fields, const std::optional<SiteColumns>& columns, const FileLine& where) {
  if (!columns) {
    while (fields.front().empty()) fields.erase(fields.begin());
    if (fields.size() != 3) {
      where.fail("expected x y z, but found {} value{}{}", fields.size(),
                 fields.size() > 1 ? "s" : "",
                 fields.size() > 3 ? "; add a header row that names the x, y and z columns" : "");
    }
  }
  Vec3 site;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::size_t column = columns ? (*columns)[axis] : axis;
    site[axis] = require_number(column < fields.size() ? fields[column] : "", where);
  }
  return site;
}

}  // namespace

std::vector<Vec3> parse_sites(std::string_view text, std::string_view path) {
  std::vector<Vec3> sites;
  std::optional<SiteColumns> columns;
  std::size_t column_count = 0;
  Lines lines(text, path);
  for (std::string_view line = lines.next(); !line.empty(); line = lines.next()) {
    if (line.starts_with("//")) continue;
    refuse_error_cells(line, lines.where());
    const SiteFields fields = site_fields(Lines::without_comment(line));
    if (fields.empty()) continue;
    if (const auto header = columns_of_header(fields)) {
      columns = header;
      column_count = fields.size();
    } else if (!sites.empty() || !is_site_heading(fields)) {
      // Decimal commas in a comma-separated row would shift the columns unnoticed.
      if (columns && fields.size() > column_count) {
        lines.where().fail("there are {} values under a header of {}", fields.size(), column_count);
      }
      sites.push_back(site_of(fields, columns, lines.where()));
    }
  }
  if (sites.empty()) FileLine{path}.fail("holds no sites; write one \"x y z\" on each line");
  return sites;
}

std::vector<Vec3> read_sites(InputFiles& files, const std::string& path) {
  return parse_sites(files.read_text(path), path);
}

}  // namespace shatter
