#pragma once

// A snapshot names deformables, and the bodies that they are attached to, by id. A scene names both by place.

#include "scenes/model/body_places.h"

namespace scree {

/// Replaces the body of each attachment with `rename(body)`.
template <class Rename>
std::vector<DeformableDef> withBodiesRenamed(std::vector<DeformableDef> deformables, const Rename& rename) {
    for (DeformableDef& deformable : deformables) {
        for (Attachment& attachment : deformable.attachments) {
            attachment.body = rename(attachment.body);
        }
    }
    return deformables;
}

std::vector<DeformableDef> deformablesByPlace(const Snapshot& snapshot, const BodyPlaces& bodies);

}  // namespace scree
