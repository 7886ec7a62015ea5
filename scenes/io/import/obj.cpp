// Wavefront OBJ files, and the colours in their material files.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "exec/math.h"
#include "scenes/io/error_context.h"
#include "scenes/io/files.h"
#include "scenes/io/import/mesh_files.h"
#include "scenes/io/import/mesh_scanner.h"
#include "scenes/io/import/polygons.h"
#include "scenes/io/spelling.h"
#include "scenes/model/unused_values.h"

namespace scree {
namespace {

/// One statement, which is a line and those that backslashes join to it.
struct Statement {
    std::size_t line = 0;
    std::string_view keyword;
    std::vector<std::string_view> words;  ///< Those after the keyword, up to a comment.
    std::string_view name;                ///< All after the keyword on its line, since a name may have spaces and a #.

    [[noreturn]] void refuse(std::string_view cause) const {
        throw InputError(fmt::format("line {}: {}", line, cause));
    }

    [[nodiscard]] double number(std::size_t place) const {
        const std::optional<double> value = place < words.size() ? realIn(words[place]) : 0.0;
        if (!value || !std::isfinite(*value)) {
            refuse(fmt::format(R"("{}" is not a number)", excerpt(words[place])));
        }
        return *value;
    }

    [[nodiscard]] glm::dvec3 triple(std::size_t first) const {
        return {number(first), number(first + 1), number(first + 2)};
    }
};

template <class Visit>
void forEachStatement(std::string_view bytes, const Visit& visit) {
    MeshScanner file(bytes);
    Statement statement;
    bool goesOn = false;
    for (std::size_t number = 1; !file.isAtEnd(); ++number) {
        const std::string_view line = file.line();
        MeshScanner words(line);
        if (!goesOn) {
            statement.line = number;
            statement.keyword = words.word();
            statement.name = words.rest();
            statement.words.clear();
        }
        goesOn = false;
        for (std::string_view word = words.word(); !word.empty() && !statement.keyword.starts_with('#');
             word = words.word()) {
            const std::size_t comment = word.find('#');
            goesOn = comment == std::string_view::npos && word.ends_with('\\');
            word = word.substr(0, goesOn ? word.size() - 1 : comment);
            statement.words.resize(statement.words.size() + (word.empty() ? 0 : 1), word);
            if (comment != std::string_view::npos) {
                break;
            }
        }
        if (!goesOn || file.isAtEnd()) {
            visit(statement);
        }
    }
}

class ObjReader {
public:
    explicit ObjReader(std::filesystem::path folder) : folder_(std::move(folder)) {}

    Scene read(std::string_view bytes) {
        forEachStatement(bytes, [this](const Statement& statement) { take(statement); });
        paintVertices();
        Model model;
        Scenery scenery;
        for (const Face& face : faces_) {
            if (scenery.objects.empty() || face.object.data() != (&face - 1)->object.data()) {
                scenery.objects.push_back({std::string(face.object)});
            }
            appendFace(model, verticesOf(face, model));
            scenery.objects.back().end = model.triangles.size();
        }
        Scene scene = sceneryOf(std::move(model), std::move(scenery));
        scene.sourceFiles = std::move(files_);
        if (!warning_.empty()) {
            addWarning(scene, warning_);
        }
        return scene;
    }

private:
    /// Places from zero. A face may name what the file lists only later, so they are checked at the end.
    struct FaceCorner {
        std::int64_t position;
        std::optional<std::int64_t> normal;
    };
    struct Face {
        std::size_t line, firstCorner, cornerCount;
        std::string_view material;
        std::string_view object;  ///< Its place in the file tells two of one name apart.
    };

    void take(const Statement& statement) {
        const std::string_view keyword = statement.keyword;
        if (keyword == "v") {
            if (statement.words.size() < 2) {
                statement.refuse("a vertex needs its X, Y and Z, with spaces between them");
            }
            if (statement.words.size() >= 6) {
                painted_.emplace_back(positions_.size(), statement.triple(3));
            }
            positions_.push_back({toFloat3(glm::clamp(statement.triple(0), -1e38, 1e38))});
        } else if (keyword == "vn") {
            // Exporters write "nan" and the like for a face without area.
            const auto part = [&](std::size_t i) {
                return i < statement.words.size() ? realIn(statement.words[i]).value_or(0) : 0;
            };
            const Vec3 normal = glm::clamp(glm::dvec3(part(0), part(1), part(2)), -1e15, 1e15);
            normals_.push_back(toFloat3(directionOr(normal, Vec3(0))));
        } else if (keyword == "f" && statement.words.size() >= 3) {
            faces_.push_back({statement.line, corners_.size(), statement.words.size(), material_, object_});
            std::ranges::transform(statement.words, std::back_inserter(corners_),
                                   [&](std::string_view word) { return cornerOf(statement, word); });
        } else if (keyword == "usemtl") {
            material_ = statement.name;
        } else if (keyword == "o" || (keyword == "g" && !hasObjects_)) {
            object_ = statement.name.empty() ? statement.keyword.substr(0, 0) : statement.name;
            hasObjects_ = keyword == "o";
        } else if (keyword == "mtllib" && !readMaterials(statement.name)) {
            // The line may also list several files.
            if (std::ranges::count_if(statement.words, [this](std::string_view name) { return readMaterials(name); }) ==
                0) {
                warning_ = fmt::format(R"(its colours are left out, since "{}" is not there)", excerpt(statement.name));
            }
        }
    }

    /// Programs write these from 0 to 1, or from 0 to 255.
    void paintVertices() {
        const bool areBytes =
            std::ranges::any_of(painted_, [](const auto& vertex) { return largest(Vec3(vertex.second)) > 1.5F; });
        for (const auto& [place, rgb] : painted_) {
            positions_[place].colour = packColour(areBytes ? rgb / 255.0 : rgb);
        }
    }

    /// "position/texture/normal", where the last two may be empty or absent. A negative index counts back from here.
    [[nodiscard]] FaceCorner cornerOf(const Statement& statement, std::string_view word) const {
        const auto placeIn = [&](std::string_view text, std::size_t listed) {
            const std::optional<double> index = realIn(text);
            if (!index || *index != std::floor(*index) || !(std::abs(*index) < 0x1p40) ||
                text.find(',') != std::string_view::npos) {
                statement.refuse(fmt::format(R"("{}" is not the corner of a face)", excerpt(word)));
            }
            return static_cast<std::int64_t>(*index < 0 ? static_cast<double>(listed) + *index : *index - 1);
        };
        const std::size_t first = word.find('/');
        const std::size_t second = first == std::string_view::npos ? first : word.find('/', first + 1);
        const std::string_view normal = second == std::string_view::npos ? "" : word.substr(second + 1);
        return {placeIn(word.substr(0, first), positions_.size()),
                normal.empty() || normal == "0" ? std::nullopt : std::optional(placeIn(normal, normals_.size()))};
    }

    /// False if there is no such file. One that is damaged is a warning, since only colours come from it.
    bool readMaterials(std::string_view name) {
        constexpr std::size_t kMostBytes = 1U << 26U;
        const std::filesystem::path path = pathBeside(folder_, name);
        if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) {
            return false;
        }
        if (std::ranges::count(files_, path.string()) > 0) {
            return true;
        }
        files_.push_back(path);
        try {
            std::string material;
            forEachStatement(readFile(path, kMostBytes), [&](const Statement& statement) {
                if (statement.keyword == "newmtl") {
                    material = statement.name;
                } else if (statement.keyword == "Kd" && !statement.words.empty() && realIn(statement.words[0])) {
                    colours_[material] =
                        packColour(statement.words.size() < 3 ? glm::dvec3(statement.number(0)) : statement.triple(0));
                }
            });
        } catch (const InputError& error) {
            warning_ = fmt::format("some colours are left out ({}: {})", path.string(), error.what());
        }
        return true;
    }

    /// Corners that are alike in all share a vertex.
    std::vector<u32> verticesOf(const Face& face, Model& model) {
        const auto checked = [&](std::int64_t place, std::size_t count, const char* what) {
            if (place < 0 || static_cast<std::size_t>(place) >= count) {
                throw InputError(
                    fmt::format("line {}: a face names {} {}, and the file has {}", face.line, what, place + 1, count));
            }
            return static_cast<std::size_t>(place);
        };
        const auto painted = colours_.find(face.material);
        std::vector<u32> vertices;
        for (const auto& [position, normal] : std::span(corners_).subspan(face.firstCorner, face.cornerCount)) {
            Model::Vertex vertex = positions_[checked(position, positions_.size(), "vertex")];
            vertex.normal = normal ? normals_[checked(*normal, normals_.size(), "normal")] : Float3{};
            vertex.colour = vertex.colour == 0 && painted != colours_.end() ? painted->second : vertex.colour;
            const auto [entry, isNew] =
                known_.try_emplace({position, normal.value_or(-1), vertex.colour}, model.vertices.size());
            if (isNew) {
                model.vertices.push_back(vertex);
            }
            vertices.push_back(entry->second);
        }
        return vertices;
    }

    std::filesystem::path folder_;
    std::vector<Model::Vertex> positions_;
    std::vector<std::pair<std::size_t, glm::dvec3>> painted_;  ///< The vertices that have colours.
    std::vector<Float3> normals_;
    std::vector<FaceCorner> corners_;
    std::vector<Face> faces_;
    std::string_view material_, object_;
    bool hasObjects_ = false;  ///< Groups then lie within objects, and do not count.
    std::map<std::string, u32, std::less<>> colours_;
    std::map<std::array<std::int64_t, 3>, u32> known_;
    std::vector<std::string> files_;
    std::string warning_;
};

}  // namespace

Scene parseObj(std::string_view bytes, const std::filesystem::path& folder, std::string_view source) {
    return naming(source, [&] { return ObjReader(folder).read(bytes); });
}

}  // namespace scree
