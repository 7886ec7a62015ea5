#pragma once

#include <bit>
#include <cmath>
#include <initializer_list>

#include "exec/portable.h"

namespace scree {

/// FNV-1a over floats, a word at a time.
class StateHash {
public:
    void add(float value) {
        // The two backends give a NaN different bits.
        bits_ = (bits_ ^ (std::isnan(value) ? ~0U : std::bit_cast<u32>(value))) * 0x100000001B3U;
        bits_ ^= bits_ >> 32U;
    }

    void add(std::initializer_list<float> values) {
        for (const float value : values) {
            add(value);
        }
    }

    [[nodiscard]] u64 bits() const { return bits_; }

private:
    u64 bits_ = 0xCBF29CE484222325U;
};

}  // namespace scree
