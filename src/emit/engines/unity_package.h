#pragma once

#include <string>

namespace shatter {

/// The C# of shaders/engines/unity/package, as a .unitypackage. It is the same for every bake, and
/// its GUIDs never change, so importing it again replaces the copy that a project has.
[[nodiscard]] std::string unity_package();

/// The 32 hexadecimal digits that name an asset.
[[nodiscard]] std::string unity_guid(const std::string& identity);

}  // namespace shatter
