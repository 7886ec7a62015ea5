#pragma once

#include <cstring>
#include <new>

#include "exec/memory.h"
#include "platform/system.h"

namespace scree {

class HostMemory final : public Memory {
public:
    /// The limit is needed because Linux overcommits: it would grant the memory, and kill the process later.
    HostMemory() { limitTo(physicalMemoryBytes() / 4 * 3); }

    void copy(void* target, const void* source, std::size_t bytes) override {
        if (bytes > 0) {
            std::memcpy(target, source, bytes);
        }
    }
    void upload(void* target, const void* source, std::size_t bytes) override { copy(target, source, bytes); }
    void download(void* target, const void* source, std::size_t bytes) override { copy(target, source, bytes); }

private:
    static constexpr std::align_val_t kCacheLine{64};

    void* obtain(std::size_t bytes) override {
        void* block = ::operator new(bytes, kCacheLine, std::nothrow);
        if (block != nullptr) {
            preferHugePages(block, bytes);
        }
        return block;
    }
    void deallocate(void* block) noexcept override { ::operator delete(block, kCacheLine); }
};

}  // namespace scree
