#pragma once

// A subsystem's cache in a snapshot, which is plain values one after another.

#include <cstring>
#include <span>
#include <string>
#include <vector>

#include "scree/error.h"

namespace scree {

struct CacheWriter {
    std::vector<std::byte>& cache;

    template <class T>
    void operator()(const T& value) const {
        const auto bytes = std::as_bytes(std::span(&value, 1));
        cache.insert(cache.end(), bytes.begin(), bytes.end());
    }
};

/// Whatever does not fit throws an InputError that names the cache's owners.
class CacheReader {
public:
    CacheReader(std::span<const std::byte> cache, const char* owners) : rest_(cache), owners_(owners) {}

    template <class T>
    void read(T& value) {
        require(rest_.size() >= sizeof value);
        std::memcpy(static_cast<void*>(&value), rest_.data(), sizeof value);
        rest_ = rest_.subspan(sizeof value);
    }

    /// All that is left, which must be so many items.
    template <class T>
    std::vector<T> readRest(std::size_t count) {
        require(rest_.size() == count * sizeof(T));
        std::vector<T> items(count);
        for (T& item : items) {
            read(item);
        }
        return items;
    }

    void require(bool holds) const {
        if (!holds) {
            throw InputError(std::string("the snapshot's cache does not match its ") + owners_);
        }
    }

private:
    std::span<const std::byte> rest_;
    const char* owners_;
};

}  // namespace scree
