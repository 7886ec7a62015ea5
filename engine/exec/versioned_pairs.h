#pragma once

// How an element of a sweep reads and writes the two records that it shares with others. A lane moves 16 bytes at a
// time, so a record would take two requests for half a sector each. On the GPU two neighbouring lanes therefore move
// their four records together: the even lane the linear words, and the odd one the angular words. All the lanes of a
// warp must make each call.

#include <array>

#include "exec/versioned.h"

namespace scree {

/// For each word that a lane moves. The first two are for the element's first record, or for its neighbour's.
inline constexpr u32 kLaneWords = 4;
template <class T>
using PerWord = std::array<T, kLaneWords>;

SCREE_HD bool isAngularWord(u32 word) {
    return (isOnGpu() ? laneIndex() : word) % 2 == 1;
}

template <class Record>
SCREE_HD auto& wordOf(Record& record, bool isAngular) {
#ifdef __CUDA_ARCH__
    return (&record.linear)[isAngular ? 1 : 0];  // Given a choice of members, nvcc works out both addresses.
#else
    return isAngular ? record.angular : record.linear;
#endif
}

template <class T>
SCREE_HD T fromNeighbour(T value) {
#ifdef __CUDA_ARCH__
    return __shfl_xor_sync(~0U, value, 1);
#else
    return value;
#endif
}

/// Gives each word the tag of the record that it belongs to. `a` and `b` are those of the lane's own records.
SCREE_HD PerWord<u32> tagsByWord(u32 a, u32 b) {
    const u32 otherA = fromNeighbour(a);
    const u32 otherB = fromNeighbour(b);
    return laneIndex() % 2 == 1 ? PerWord<u32>{otherA, a, otherB, b} : PerWord<u32>{a, otherA, b, otherB};
}

/// Turns the values of the words that the lane moves into those of its own two records, or back.
SCREE_HD void swapWithNeighbour(PerWord<Vec3>& words) {
    const bool isOdd = laneIndex() % 2 == 1;
    const auto swap = [&](float& first, float& second) {
        const float taken = fromNeighbour(select(isOdd, first, second));
        first = select(isOdd, taken, first);
        second = select(isOdd, second, taken);
    };
    if (isOnGpu()) {
        SCREE_UNROLL
        for (u32 word = 0; word < kLaneWords; word += 2) {
            swap(words[word].x, words[word + 1].x);
            swap(words[word].y, words[word + 1].y);
            swap(words[word].z, words[word + 1].z);
        }
    }
}

struct WordRequest {
    const VersionedPair* record;
    u32 version;  ///< kNone for the first that comes.
};

/// The lane's words on their way. It asks for them when it is made, so that the lane can do other work before it waits.
class AwaitedWords {
public:
    /// `requestOf(word)` gives a WordRequest.
    template <class RequestOf>
    SCREE_HD explicit AwaitedWords(const RequestOf& requestOf) {
        SCREE_UNROLL
        for (u32 word = 0; word < kLaneWords; ++word) {
            const WordRequest request = requestOf(word);
            sources_[word] = &wordOf(*request.record, isAngularWord(word));
            versions_[word] = request.version;
            words_[word] = loadVersioned(*sources_[word]);
        }
    }

    /// See givesUp for `stalls`.
    [[nodiscard]] SCREE_HD PerWord<Vec3> await(u64& stalls) {
        SCREE_ROLLED
        for (u32 polls = kPollsPerCheck; !poll() && !givesUp(polls, stalls); polls += kPollsPerCheck) {
        }
        return {words_[0].value, words_[1].value, words_[2].value, words_[3].value};
    }

private:
    /// Loads the words that are late again, up to kPollsPerCheck times. Returns whether all of the warp's have come.
    SCREE_HD bool poll() {
#ifdef __CUDA_ARCH__
        // The time from a word's arrival to its use adds up along the chain of colours. Written in C++, this loop
        // copies every word twice in each turn, and has five times the instructions.
#define SCREE_OPERANDS(i) \
    "+f"(words_[i].value.x), "+f"(words_[i].value.y), "+f"(words_[i].value.z), "+r"(words_[i].version)
#define SCREE_EACH_WORD(line)                                                                   \
    line("0", "%1, %2", "%3", "%4", "%17", "%21") line("1", "%5, %6", "%7", "%8", "%18", "%22") \
        line("2", "%9, %10", "%11", "%12", "%19", "%23") line("3", "%13, %14", "%15", "%16", "%20", "%24")
#define SCREE_PACK(i, xy, z, version, source, wanted)                           \
    "mov.b64 low, {" xy "}; mov.b64 high, {" z "," version "}; mov.b128 word" i \
    ", {low, high};"                                                            \
    "setp.ne.u32 late" i "," wanted ", 0xffffffff;"
#define SCREE_CHECK(i, xy, z, version, source, wanted)                                \
    "mov.b128 {low, high}, word" i "; mov.b64 {" xy "}, low; mov.b64 {" z "," version \
    "}, high;"                                                                        \
    "setp.ne.and.u32 late" i "," version "," wanted ", late" i ";"
#define SCREE_LOAD(i, xy, z, version, source, wanted) "@late" i " ld.relaxed.gpu.global.b128 word" i ", [" source "];"
        u32 isLate = 0;
        const auto sourceOf = [&](u32 word) { return __cvta_generic_to_global(sources_[word]); };
        // clang-format off
        asm volatile(
            "{ .reg .pred late<4>, again; .reg .b128 word<4>; .reg .b64 low, high; .reg .u32 polls;"
            SCREE_EACH_WORD(SCREE_PACK)
            "mov.u32 polls, 0;"
            "POLL:" SCREE_EACH_WORD(SCREE_CHECK)
            "or.pred again, late0, late1; or.pred again, again, late2; or.pred again, again, late3;"
            "vote.sync.any.pred again, again, 0xffffffff; selp.u32 %0, 1, 0, again;"
            "add.u32 polls, polls, 1; setp.lt.and.u32 again, polls, %25, again; @!again bra.uni DONE;"
            SCREE_EACH_WORD(SCREE_LOAD)
            "bra.uni POLL; DONE: }"
            : "=r"(isLate), SCREE_OPERANDS(0), SCREE_OPERANDS(1), SCREE_OPERANDS(2), SCREE_OPERANDS(3)
            : "l"(sourceOf(0)), "l"(sourceOf(1)), "l"(sourceOf(2)), "l"(sourceOf(3)),
              "r"(versions_[0]), "r"(versions_[1]), "r"(versions_[2]), "r"(versions_[3]), "n"(kPollsPerCheck));
        // clang-format on
#undef SCREE_OPERANDS
#undef SCREE_EACH_WORD
#undef SCREE_PACK
#undef SCREE_CHECK
#undef SCREE_LOAD
        return isLate == 0;
#else
        const auto hasCome = [&](u32 word) {
            return versions_[word] == kNone || versions_[word] == words_[word].version;
        };
        return hasCome(0) && hasCome(1) && hasCome(2) && hasCome(3);
#endif
    }

    PerWord<const VersionedVec3*> sources_{};
    PerWord<u32> versions_{};
    PerWord<VersionedVec3> words_{};
};

}  // namespace scree
