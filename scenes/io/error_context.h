#pragma once

#include <string>
#include <string_view>

#include "scree/error.h"

namespace scree {

/// Runs a reader, and puts the name of its source before the message of any InputError.
template <class Read>
auto naming(std::string_view source, const Read& read) {
    try {
        return read();
    } catch (const InputError& error) {
        throw InputError(std::string(source) + ": " + error.what());
    }
}

}  // namespace scree
