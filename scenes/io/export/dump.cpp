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

void writePointDump(OutputFile& file, std::span<const DeformableReading> deformables,
                    std::span<const PointState> points) {
    file.write(fmt::format("object,{}\n", fmt::join(kPointDumpColumns, ",")));
    for (const DeformableReading& deformable : deformables) {
        for (const PointState& point : points.subspan(deformable.firstPoint, deformable.pointCount)) {
            file.write(fmt::format("{},{:.9g}\n", deformable.id.serial, fmt::join(dumpValues(point), ",")));
        }
    }
    file.commit();
}

}  // namespace scree
