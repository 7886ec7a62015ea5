#include "scenes/dump.h"

#include <fmt/format.h>

namespace scree {

void writeDump(OutputFile& file, std::span<const BodyState> bodies) {
    file.write("id,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz\n");
    for (const auto& [id, p, q, v, w] : bodies) {
        const std::array values{p.x, p.y, p.z, q.x, q.y, q.z, q.w, v.x, v.y, v.z, w.x, w.y, w.z};
        file.write(fmt::format("{},{:.9g}\n", id.index, fmt::join(values, ",")));
    }
    file.commit();
}

}  // namespace scree
