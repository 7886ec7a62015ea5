#pragma once

#include <filesystem>
#include <glm/vec3.hpp>

#include "scree/scene.h"

namespace scree {

/// Each makes scenery of the file. They throw InputError with `source` and the cause.
Scene parseObj(std::string_view bytes, const std::filesystem::path& folder, std::string_view source);
Scene parseStl(std::string_view bytes, std::string_view source);

/// One static body that looks and collides as the model does.
Scene sceneryOf(Model model);

/// A dynamic body of the model's hull, about its middle, whose longest side is `size`.
BodyDef propOf(Model model, float size);

std::vector<Float3> pointsOf(const Model& model);
/// From sRGB parts between 0 and 1.
std::uint32_t packColour(glm::dvec3 parts);

}  // namespace scree
