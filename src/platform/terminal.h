#pragma once

namespace shatter {

/// Whether stderr is a terminal on which a line can be erased and drawn again.
[[nodiscard]] bool can_redraw_stderr();

}  // namespace shatter
