#include "rigid/store/joints/elimination.h"

#include <algorithm>
#include <numeric>

namespace scree {

std::optional<Elimination> Elimination::of(std::vector<std::set<u32>> neighbours, u64 mostUpdates) {
    Elimination result;
    std::vector<u32> left(neighbours.size());
    std::iota(left.begin(), left.end(), 0U);
    std::vector<u32> blockedIn(neighbours.size(), kNone);
    u64 updates = 0;
    for (u32 round = 0; !left.empty(); ++round) {
        std::ranges::stable_sort(left, {}, [&](u32 node) { return neighbours[node].size(); });
        const std::size_t mostDegree = neighbours[left.front()].size() + 1;
        std::vector<u32> waiting;
        for (const u32 node : left) {
            const std::set<u32>& own = neighbours[node];
            if (blockedIn[node] == round || own.size() > mostDegree) {
                waiting.push_back(node);
                continue;
            }
            updates += own.size() * (own.size() + 1) / 2;
            if (updates > mostUpdates) {
                return std::nullopt;
            }
            for (const u32 other : own) {
                blockedIn[other] = round;
                neighbours[other].insert(own.begin(), own.end());
                neighbours[other].erase(other);
                neighbours[other].erase(node);
            }
            result.steps.push_back({node, round, {own.begin(), own.end()}});
        }
        left = std::move(waiting);
    }
    return result;
}

}  // namespace scree
