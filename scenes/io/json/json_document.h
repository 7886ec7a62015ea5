#pragma once

#include <rapidjson/document.h>

#include <cstddef>
#include <string_view>

namespace scree {

/// RapidJSON does not look at what malloc returns, so this allocator throws std::bad_alloc for it.
struct JsonAllocator : rapidjson::CrtAllocator {
    static void* Malloc(std::size_t size) { return Realloc(nullptr, 0, size); }
    static void* Realloc(void* block, std::size_t oldSize, std::size_t newSize);
};

using JsonValue = rapidjson::GenericValue<rapidjson::UTF8<>, rapidjson::MemoryPoolAllocator<JsonAllocator>>;
using JsonDocument = rapidjson::GenericDocument<rapidjson::UTF8<>, JsonValue::AllocatorType, JsonAllocator>;

inline constexpr std::size_t kMaxJsonDepth = 32;

/// Takes UTF-8, UTF-16 and UTF-32, with or without a byte-order mark, comments and trailing commas. Throws InputError
/// with the line and the cause.
JsonDocument parseJson(std::string_view bytes, std::size_t maxDepth = kMaxJsonDepth);

}  // namespace scree
