#pragma once

#include <gmock/gmock.h>

#include "scree/error.h"

namespace scree::test {

/// Matches a function that throws `Thrown` with all these in its message.
template <class Thrown = InputError, class... Parts>
auto failsWith(const Parts&... parts) {
    return testing::ThrowsMessage<Thrown>(testing::AllOf(testing::_, testing::HasSubstr(parts)...));
}

}  // namespace scree::test
