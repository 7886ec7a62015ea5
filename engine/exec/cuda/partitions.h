#pragma once

// A green context is a share of a GPU's multiprocessors. A world that is made and used while one is current keeps to
// it.

#include <memory>

#include "exec/portable.h"

namespace scree {

/// Those of the calling thread's current context.
u32 multiprocessorsInReach();

/// Makes a green context on the current device, and makes it current for this thread until the result is destroyed.
/// CUDA may round the count up. Throws InputError if the device has fewer.
std::shared_ptr<void> confineToMultiprocessors(u32 count);

}  // namespace scree
