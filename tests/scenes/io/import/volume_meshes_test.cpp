#include "scenes/io/import/volume_meshes.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/support/edited_file.h"
#include "tests/support/errors.h"
#include "tests/support/mesh_measures.h"

namespace scree::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

ImportedMesh meshFromBytes(const std::string& name, std::string_view bytes) {
    return name.ends_with(".vtk") ? parseVtk(bytes, name) : parseGmsh(bytes, name);
}

std::string blockFile(const std::string& ending) {
    return readFile(dataFile("block-" + ending), 1U << 20U);
}

/// The corners of a cube, counted in rows, and a point above it.
ImportedMesh vtkWith(std::string_view dataset, std::string_view cells) {
    return parseVtk(fmt::format("# vtk DataFile Version 3.0\n\nASCII\nDATASET {}\nPOINTS 9 float\n"
                                "0 0 0 1 0 0 0 1 0 1 1 0 0 0 1 1 0 1 0 1 1 1 1 1 .5 .5 +2e0\n{}",
                                dataset, cells),
                    "a.vtk");
}

/// Gmsh and VTK wrote these, from one box of hexahedra and wedges.
constexpr std::array kBlockFiles{"2.2.msh", "2.2-binary.msh", "4.1.msh", "4.1-binary.msh",
                                 "2.0.vtk", "2.0-binary.vtk", "5.1.vtk", "5.1-binary.vtk"};

TEST(VolumeMeshes, EachFormatGivesTheSameSolid) {
    const DeformableDef first = parseGmsh(blockFile("2.2.msh"), "a").deformable;
    EXPECT_NEAR(skinOf(first).volume(), 4, 1e-5);
    EXPECT_NEAR(skinOf(first).area(), 16, 1e-5) << "cells that did not conform would leave faces inside";
    for (const std::string ending : kBlockFiles) {
        const ImportedMesh mesh = meshFromBytes(ending, blockFile(ending));
        EXPECT_EQ(mesh.deformable.points, first.points) << ending;
        EXPECT_EQ(mesh.deformable.elementCount(), first.elementCount()) << ending;
        EXPECT_EQ(skinOf(mesh.deformable).faces.size(), skinOf(first).faces.size()) << ending;
        EXPECT_THAT(mesh.warnings, ElementsAre()) << ending;
    }
}

TEST(VolumeMeshes, LineEndsMarksAndLaterSectionsChangeNothing) {
    for (const std::string ending : {"2.2.msh", "4.1.msh", "2.0.vtk", "5.1.vtk"}) {
        std::string saved = "\xEF\xBB\xBF";
        for (const char c : blockFile(ending) + "\n$NodeData\n1\n\"heat\"\n$EndNodeData\n") {
            saved += c == '\n' ? " \r\n" : std::string(1, c);
        }
        EXPECT_EQ(meshFromBytes(ending, saved).deformable, meshFromBytes(ending, blockFile(ending)).deformable);
    }
}

TEST(VolumeMeshes, AFileThatIsCutShortIsRefused) {
    for (const std::string ending : kBlockFiles) {
        const std::string whole = blockFile(ending);
        for (std::size_t size = 0; size < whole.find(ending.ends_with("msh") ? "$EndElements" : "CELL_TYPES") + 12;
             size += 29) {
            EXPECT_THAT([&] { meshFromBytes(ending, whole.substr(0, size)); }, failsWith(ending)) << size;
        }
    }
}

TEST(VolumeMeshes, RepairsAndErrorsUseTheFilesOwnNumbers) {
    const auto read = [](std::string_view elements) {
        return parseGmsh(
            fmt::format(
                "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n6\n70 0 0 0\n5 9 9 9\n30 1 0 0\n9000000000 0 1 0\n"
                "2 0 0 1\n8 1 1 0\n$EndNodes\n$Elements\n{}\n$EndElements\n",
                elements),
            "a.msh");
    };
    const ImportedMesh mesh =
        read("3\n1 4 1 1 70 30 9000000000 2\n2 4 1 2 70 30 9000000000 2\n17 4 0 70 30 9000000000 8");
    EXPECT_THAT(mesh.deformable.tetrahedra, ElementsAre(0, 1, 2, 3));
    EXPECT_THAT(mesh.warnings, ElementsAre("a.msh: left out the flat element 17", HasSubstr("unused nodes 5, 8,")));
    const ImportedMesh curved = read("1\n1 9 0 70 30 2 5 8 9000000000");
    EXPECT_EQ(curved.deformable.points.size(), 3);
    EXPECT_THAT(curved.warnings, ElementsAre());
    EXPECT_THAT([&] { read("1\n12 1 0 70 71"); }, failsWith("a.msh", "element 12 names node 71"));
    EXPECT_THAT([&] { read("1\n12 1 0 70 x"); }, failsWith("line 15", "\"x\""));
    EXPECT_THAT([&] { read("1\n1 1 0 70 5\n2 1 0 5 8"); }, failsWith("$Elements", "count"));
    EXPECT_THAT([&] { read("1\n1 140 0 70"); }, failsWith("type 140"));
    EXPECT_THAT([&] { read("99999999999"); }, failsWith("no room"));
    EXPECT_THAT([] { parseGmsh("$MeshFormat\n4 0 8\n", "a"); }, failsWith("version 4 ", "4.1"));
    EXPECT_THAT([] { vtkWith("POLYDATA", "LINES 1 3 2 0 9"); }, failsWith("a.vtk", "cell 0 names point 9"));
    EXPECT_THAT([] { vtkWith("POLYDATA", "LINES 2 2 OFFSETS int 0 3 CONNECTIVITY int 0 1"); }, failsWith("OFFSETS"));
    EXPECT_THAT([] { vtkWith("STRUCTURED_GRID", ""); }, failsWith("STRUCTURED_GRID"));
    EXPECT_THAT([] { vtkWith("UNSTRUCTURED_GRID", "CELLS 1 3 2 0 1 CELL_TYPES 1 10"); }, failsWith("needs 4"));
}

TEST(VolumeMeshes, CellsThatWereSavedApartAreJoined) {
    const ImportedMesh mesh = parseVtk(
        "# vtk DataFile Version 2.0\n\nASCII\nDATASET POLYDATA\nPOINTS 6 float\n0 0 0 1 0 0 0 0 1 0 0 1 1 0 0 1 0 1\n"
        "POLYGONS 2 8 3 0 1 2 3 3 4 5\n",
        "a.vtk");
    EXPECT_EQ(mesh.deformable.points.size(), 4);
    EXPECT_THAT(mesh.warnings, ElementsAre(HasSubstr("joined the points 3, 4")));
}

TEST(VolumeMeshes, TheCellsDecideTheType) {
    const WeldedMesh house = skinOf(
        vtkWith("UNSTRUCTURED_GRID", "CELLS 3 18 8 0 1 2 3 4 5 6 7 5 4 5 7 6 8 2 0 8 CELL_TYPES 3 11 14 3").deformable);
    EXPECT_NEAR(house.volume(), 4.0 / 3, 1e-6);
    EXPECT_EQ(house.faces.size(), 14);
    const DeformableDef cloth = vtkWith("POLYDATA", "POLYGONS 1 5 4 0 1 3 2 TRIANGLE_STRIPS 1 5 4 0 1 4 5").deformable;
    EXPECT_EQ(cloth.type, DeformableType::Cloth);
    EXPECT_NEAR(skinOf(cloth).area(), 2, 1e-6);
    const DeformableDef rope = vtkWith("POLYDATA", "LINES 2 7 3 3 0 2 2 1 3").deformable;
    EXPECT_EQ(rope.type, DeformableType::Rope);
    EXPECT_THAT(rope.points, ElementsAre(Float3{1, 0, 0}, Float3{1, 1, 0}, Float3{}, Float3{0, 1, 0}));
    const DeformableDef ring = vtkWith("POLYDATA", "LINES 1 6 5 0 1 3 2 0").deformable;
    EXPECT_EQ(ring.type, DeformableType::Springs);
    EXPECT_THAT(ring.masses, ElementsAre(0.25F, 0.25F, 0.25F, 0.25F));
}

}  // namespace
}  // namespace scree::test
