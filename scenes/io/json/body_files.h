#pragma once

#include <filesystem>
#include <map>

#include "scenes/io/json/json_fields.h"
#include "scenes/io/json/scene_keys.h"

namespace scree {

/// Gives the bodies of one scene file the shapes and models of the files that they name. Those that name the same share
/// them.
class BodyFiles {
public:
    /// The files are relative to `folder`.
    explicit BodyFiles(std::filesystem::path folder) : folder_(std::move(folder)) {}

    void complete(BodyDef& body, const ExtraKeys<BodyDef>& keys, const JsonFields& fields);
    /// Adds the files that were read, and their warnings.
    void addFindingsTo(Scene& scene) const;

private:
    BodyDef read(const ExtraKeys<BodyDef>& keys);

    std::filesystem::path folder_;
    std::map<std::tuple<std::string, std::optional<float>, std::optional<UpAxis>>, BodyDef> known_;
    std::vector<std::string> files_, warnings_;
};

}  // namespace scree
