#include "rigid/output/warning_log.h"

namespace scree {

void WarningLog::add(const Warning& warning) {
    if (waiting_.size() == kMaxWarnings) {
        return;
    }
    Reported& reported = reported_[warning.body.index];
    if (reported.generation != warning.body.generation) {
        reported = {warning.body.generation, 0};
    }
    if (const std::uint32_t bit = 1U << static_cast<unsigned>(warning.type); (reported.types & bit) == 0) {
        waiting_.push_back(warning);
        reported.types |= bit;
    }
}

}  // namespace scree
