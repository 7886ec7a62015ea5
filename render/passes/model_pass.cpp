#include "render/passes/model_pass.h"

#include "render/passes/lighting.h"

namespace scree {

void ModelPass::begin(const InstanceSet& instances, const std::string& defines) {
    instances_ = &instances;
    meshes_.beginFrame(instances.models);
    if (instances.models && !instances.models->empty()) {
        fitPrograms(programs_, defines);
    }
}

template <class Choose>
void ModelPass::draw(std::initializer_list<ModelBatch> batches, const Choose& choose) {
    GLuint program = 0;
    const GlMaterial* bound = nullptr;
    for (u32 i = 0; instances_->models && i < instances_->models->size(); ++i) {
        const std::shared_ptr<const Model>& model = (*instances_->models)[i];
        for (const ModelBatch batch : batches) {
            const BatchRange range = instances_->rangeAt(slotOfModel(i + 1, batch));
            if (range.begin == range.end || !model || model->triangles.empty()) {
                continue;
            }
            for (const auto& [mesh, material] : meshes_.partsOf(model, batch, range.end - range.begin)) {
                if (const GLuint wanted = choose(material.get()); std::exchange(program, wanted) != wanted) {
                    glUseProgram(program);
                }
                if (material && std::exchange(bound, material.get()) != material.get()) {
                    material->bind();
                }
                mesh.draw(range);
            }
        }
    }
}

void ModelPass::drawShadows() {
    draw({ModelBatch::Fine, ModelBatch::Medium, ModelBatch::Coarse}, [&](const GlMaterial* material) -> GLuint {
        return material != nullptr && material->source->alphaCutoff > 0 ? programs_->maskedShadow : programs_->shadow;
    });
}

void ModelPass::drawOpaque() {
    draw({ModelBatch::Fine, ModelBatch::Medium, ModelBatch::Coarse}, [&](const GlMaterial* material) -> GLuint {
        return material != nullptr ? programs_->withMaterial : programs_->plain;
    });
}

void ModelPass::drawOutlines() {
    draw({ModelBatch::Outline}, [&](const GlMaterial*) -> GLuint { return programs_->outline; });
}

void ModelPass::drawGlass() {
    draw({ModelBatch::Translucent}, [&](const GlMaterial*) -> GLuint { return programs_->glass; });
}

void ModelPass::bindMeanColours() {
    constexpr GLuint kMeanColourBinding = 1;  // As in shaders/point.vert.
    const auto has = [&](Batch batch) { return instances_->rangeOf(batch).begin != instances_->rangeOf(batch).end; };
    if (has(Batch::Point) || has(Batch::PointInShade)) {
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, kMeanColourBinding, meshes_.meanColours());
    }
}

}  // namespace scree
