#pragma once

#include <utility>

#include "scree/error.h"

namespace scree {

/// Calls a function when it goes out of scope, whether by a return or by an exception.
template <class Function>
class ScopeExit {
public:
    explicit ScopeExit(Function function) : function_(std::move(function)) {}
    ScopeExit(const ScopeExit&) = delete;
    ScopeExit& operator=(const ScopeExit&) = delete;
    ~ScopeExit() {
        try {
            function_();
        } catch (const Error&) {  // The device has failed, and the call that first met the failure reports it.
        }
    }

private:
    Function function_;
};

}  // namespace scree
