#pragma once

// What the window wants to know of the world beyond its frames. Only the answers leave the device.

#include <array>
#include "app/session/tool_controller.h"

namespace scree {

struct Overlays {
    bool contacts = false, solverColours = false, bounds = false, cells = false;

    friend bool operator==(const Overlays&, const Overlays&) = default;
};

struct InspectionRequest {
    std::optional<BodyId> selected;
    std::optional<Ray> pointer;
    Ray viewAxis;  ///< Overlays show what is nearest to where it lands.
    std::optional<CuttingPlane> cut;
    Overlays overlays;
};

struct InspectedBody {
    BodyId id;
    BodyDef body;
    float mass;
    std::vector<ContactInfo> contacts;
};

struct Inspection {
    std::optional<BodyId> asked;
    std::optional<InspectedBody> inspected;  ///< None if the body has gone.
    std::optional<RayHit> underPointer;
    std::optional<std::array<Vec3, 2>> spring;  ///< From the point that is held to its target.
    std::vector<Line> lines;
};

Inspection inspect(World& world, const InspectionRequest& request);

}  // namespace scree
