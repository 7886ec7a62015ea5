#pragma once

// Declares the arrays of one kind of element, such as bodies or pairs, as the columns of a table:
//
//     struct PointArrays : ColumnSet {
//         Vec4* position = column<Vec4>(kStepped | kSaved);
//         float* mass = column<float>();
//     };
//
// The struct is the view that stages take. It is also the whole declaration: columns.h allocates, grows, fills, moves
// and saves whatever it finds there.

#include <cstddef>
#include <type_traits>

#include "exec/portable.h"

namespace scree {

enum ColumnFlags : u32 {
    /// A step reads one copy and writes another, so it must write every row in which they may differ. The copies are
    /// swapped when it commits.
    kStepped = 1,
    /// It goes into a snapshot's cache, in the order of the declarations.
    kSaved = 2,
    /// It is null until the table is given its optional columns.
    kOptional = 4,
};

/// Called once for each column of a ColumnSet, in order, and returns that column's address.
class ColumnBinder {
public:
    virtual void* bind(std::size_t rowBytes, u32 flags, const void* blankRow) = 0;

protected:
    ~ColumnBinder() = default;
};

struct ColumnSet {
    ColumnBinder* binder = nullptr;  ///< Without one, every column is null.

    /// New rows start as `blank`.
    template <class T>
    [[nodiscard]] T* column(u32 flags = 0, const T& blank = {}) const {
        static_assert(std::is_trivially_copyable_v<T> && sizeof(T) % sizeof(u32) == 0);
        return binder == nullptr ? nullptr : static_cast<T*>(binder->bind(sizeof(T), flags, &blank));
    }
};

}  // namespace scree
