// With SCREE_UPDATE_DOCS set in the environment, these tests write the schema and the manual's tables anew.

#include "tests/scenes/io/json/scene_reference.h"

#include <gmock/gmock.h>

#include "tests/scenes/io/json/object_keys.h"
#include "tests/support/scratch_folder.h"

namespace scree::test {
namespace {

std::string readDoc(const std::string& name) {
    return readFile(dataFile("../../docs/" + name), 1U << 20U);
}

void expectDocIs(const std::string& name, const std::string& expected) {
    if (std::getenv("SCREE_UPDATE_DOCS") != nullptr) {
        writeFile(dataFile("../../docs/" + name), expected);
    }
    EXPECT_EQ(readDoc(name), expected) << "Run this test with SCREE_UPDATE_DOCS=1 to update docs/" << name;
}

TEST(SceneReference, TheSchemaFollowsThePropertyTables) {
    expectDocIs("scene.schema.json", sceneSchema());
}

TEST(SceneReference, TheManualsTablesFollowThePropertyTables) {
    constexpr std::string_view kMarker = "<!-- keys: ";
    const std::map<std::string, std::string> tables = keyTables();
    std::string page = readDoc("formats.md");
    for (std::size_t at = page.find(kMarker); at != std::string::npos; at = page.find(kMarker, at)) {
        at += kMarker.size();
        const std::string name = page.substr(at, page.find(' ', at) - at);
        const std::size_t start = page.find('\n', at) + 1;
        page.replace(start, page.find("\n\n", at) + 1 - start, tables.at(name));
    }
    expectDocIs("formats.md", page);
    for (const auto& [name, object] : describeSceneObjects()) {
        for (const KeyDescription& key : object.keys) {
            EXPECT_THAT(page, testing::HasSubstr("`" + std::string(key.key) + "`")) << "of a " << name;
        }
    }
}

}  // namespace
}  // namespace scree::test
