#include "scenes/dump.h"

#include <fmt/format.h>

namespace scree {

void writeDump(OutputFile& file, std::span<const BodyState> bodies) {
    file.write(fmt::format("id,{}\n", fmt::join(kDumpColumns, ",")));
    for (const BodyState& body : bodies) {
        file.write(fmt::format("{},{:.9g}\n", body.id.index, fmt::join(dumpValues(body), ",")));
    }
    file.commit();
}

}  // namespace scree
