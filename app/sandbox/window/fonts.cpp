#include "app/sandbox/window/fonts.h"

#include <fontconfig/fontconfig.h>
#include <imgui.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <set>

#include "app/sandbox/bundled_files.h"
#include "scenes/io/spelling.h"

namespace scree {
namespace {

// These are global because Dear ImGui's context is.
std::set<std::string, std::less<>> requestedTexts;
ImFontGlyphRangesBuilder requestedGlyphs;
bool hasRequests = false;

constexpr unsigned kFirstPastLatin1 = 0x100;

/// Dear ImGui reads only these formats, and only their outlines.
const char* usableFileOf(const FcPattern* font) {
    FcChar8* file = nullptr;
    FcBool isOutline = FcFalse;
    FcBool isColoured = FcFalse;
    FcPatternGetString(font, FC_FILE, 0, &file);
    FcPatternGetBool(font, FC_OUTLINE, 0, &isOutline);
    FcPatternGetBool(font, FC_COLOR, 0, &isColoured);
    const char* path = file == nullptr ? "" : reinterpret_cast<const char*>(file);
    const std::string ending = std::filesystem::path(path).extension().string();
    const bool isKnown = sameName(ending, ".ttf") || sameName(ending, ".otf") || sameName(ending, ".ttc");
    std::error_code ignored;
    return isKnown && isOutline == FcTrue && isColoured == FcFalse && std::filesystem::is_regular_file(path, ignored)
               ? path
               : nullptr;
}

/// Adds, in the system's order of preference, each font that has a letter which none before it has.
void mergeSystemFonts(std::set<unsigned> letters, ImFontConfig config, const ImWchar* ranges) {
    const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> wanted(
        FcNameParse(reinterpret_cast<const FcChar8*>("sans")), FcPatternDestroy);
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result = FcResultNoMatch;
    const std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)> fonts(
        FcFontSort(nullptr, wanted.get(), FcFalse, nullptr, &result), FcFontSetDestroy);
    config.MergeMode = config.FontDataOwnedByAtlas = true;
    for (int i = 0; fonts && i < fonts->nfont && !letters.empty(); ++i) {
        const char* file = usableFileOf(fonts->fonts[i]);
        FcCharSet* has = nullptr;
        if (file != nullptr && FcPatternGetCharSet(fonts->fonts[i], FC_CHARSET, 0, &has) == FcResultMatch &&
            std::erase_if(letters, [&](unsigned letter) { return FcCharSetHasChar(has, letter) == FcTrue; }) > 0) {
            int face = 0;
            FcPatternGetInteger(fonts->fonts[i], FC_INDEX, 0, &face);
            config.FontNo = face & 0xFFFF;  // The upper half numbers the styles of a variable font.
            ImGui::GetIO().Fonts->AddFontFromFileTTF(file, config.SizePixels, &config, ranges);
        }
    }
}

}  // namespace

void requestGlyphs(std::string_view text) {
    // In UTF-8, a lower byte begins a letter of Latin-1 or continues another.
    const auto isPastLatin1 = [](unsigned char byte) { return byte > 0xC3; };
    if (std::ranges::any_of(text, isPastLatin1) && !requestedTexts.contains(text)) {
        const ImVector<ImU32> before = requestedGlyphs.UsedChars;
        requestedGlyphs.AddText(requestedTexts.emplace(text).first->c_str());
        hasRequests = hasRequests || !std::ranges::equal(before, requestedGlyphs.UsedChars);
    }
}

bool hasNewGlyphRequests() {
    return hasRequests;
}

void loadFonts(float pixels) {
    static ImVector<ImWchar> ranges;  // The atlas keeps a pointer to them.
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    ranges.clear();
    for (ImWchar letter = ' '; letter < kFirstPastLatin1; ++letter) {
        requestedGlyphs.AddChar(letter);
    }
    requestedGlyphs.BuildRanges(&ranges);
    hasRequests = false;

    ImFontConfig config;
    config.SizePixels = pixels;
    if (const std::string_view font = bundledFile("font"); font.empty()) {
        atlas.AddFontDefault(&config);
    } else {
        config.FontDataOwnedByAtlas = false;  // Dear ImGui only reads the font, in spite of its signature.
        atlas.AddFontFromMemoryTTF(const_cast<char*>(font.data()), static_cast<int>(font.size()), pixels, &config,
                                   ranges.Data);
    }
    std::set<unsigned> letters;
    for (unsigned letter = kFirstPastLatin1; letter <= IM_UNICODE_CODEPOINT_MAX; ++letter) {
        if (requestedGlyphs.GetBit(letter)) {
            letters.insert(letter);
        }
    }
    if (!letters.empty()) {
        mergeSystemFonts(std::move(letters), config, ranges.Data);
    }
}

}  // namespace scree
