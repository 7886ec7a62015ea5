#include "scenes/io/export/dump.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace scree {

void writeDump(OutputFile& file, std::span<const BodyState> bodies, std::span<const std::uint32_t> labels) {
    file.write(fmt::format("id,{}\n", fmt::join(kDumpColumns, ",")));
    for (const BodyState& body : bodies) {
        file.write(fmt::format("{},{:.9g}\n", body.id.index < labels.size() ? labels[body.id.index] : body.id.index,
                               fmt::join(dumpValues(body), ",")));
    }
    file.commit();
}

}  // namespace scree
