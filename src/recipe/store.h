#pragma once

#include "recipe/document.h"
#include "recipe/key_tree.h"
#include "recipe/keys.h"
#include "recipe/marked_keys.h"
#include "recipe/override.h"

namespace shatter {

/// Checks what `document` and `overrides` say, and stores it in the options behind `keys`. Throws a
/// request error at the first fault. `known` may list all keys, to point to a misplaced key's
/// table. With no `markers`, a marker's name is a wrong value like any other.
void store(const Keys& keys, const Document& document, const Overrides& overrides,
           const KeyTree& known = {}, const MarkerLookup& markers = {});

}  // namespace shatter
