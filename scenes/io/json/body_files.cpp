#include "scenes/io/json/body_files.h"

#include <fmt/format.h>

#include "scenes/io/files.h"
#include "scenes/io/import/model_files.h"
#include "scenes/io/spelling.h"
#include "scenes/model/unused_values.h"

namespace scree {

void BodyFiles::complete(BodyDef& body, const ExtraKeys<BodyDef>& keys, const JsonFields& fields) {
    if (!fields.find("file")) {
        if (keys.scale || keys.up) {
            throw InputError(fmt::format(R"("{}" needs "file")", keys.scale ? "scale" : "up"));
        }
        return;
    }
    checkProperties(keys);
    const auto key = std::tuple(keys.file, keys.scale, keys.up);
    if (!known_.contains(key)) {
        known_[key] = read(keys);
    }
    body.shape = fields.find("shape") ? body.shape : known_[key].shape;
    body.model = body.model ? body.model : known_[key].model;
}

BodyDef BodyFiles::read(const ExtraKeys<BodyDef>& keys) {
    const Scene scenery = readScenery(pathBeside(folder_, keys.file));
    const ModelOptions options{.scale = keys.scale, .up = keys.up};
    files_.insert(files_.end(), scenery.sourceFiles.begin(), scenery.sourceFiles.end());
    for (const std::string& warning : {scenery.note, doubtAboutSize(scenery, options, R"("scale": 0.001)")}) {
        constexpr std::string_view kPrefix = "warning: ";
        if (!warning.empty()) {
            warnings_.push_back(excerpt(keys.file) + ": " +
                                warning.substr(warning.starts_with(kPrefix) ? kPrefix.size() : 0));
        }
    }
    return sceneFromModel(scenery, options).bodies.front();
}

void BodyFiles::addFindingsTo(Scene& scene) const {
    scene.sourceFiles.insert(scene.sourceFiles.end(), files_.begin(), files_.end());
    for (const std::string& warning : warnings_) {
        addWarning(scene, warning);
    }
}

}  // namespace scree
