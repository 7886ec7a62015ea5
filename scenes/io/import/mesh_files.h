#pragma once

#include <filesystem>
#include <glm/vec3.hpp>

#include "scree/scene.h"

namespace scree {

/// Each gives a scene of one static mesh. They throw InputError with `source` and the cause.
Scene parseObj(std::string_view bytes, const std::filesystem::path& folder, std::string_view source);
Scene parseStl(std::string_view bytes, std::string_view source);

/// One static body that looks and collides as the model does.
Scene sceneryOf(Model model);

/// A dynamic body with the model's convex hull, centred and scaled so that its longest side is `size`.
BodyDef dynamicHullOf(Model model, float size);

std::vector<Float3> pointsOf(const Model& model);
/// Packs sRGB channels from 0 to 1 as 0xAARRGGBB.
std::uint32_t packColour(glm::dvec3 parts);

}  // namespace scree
