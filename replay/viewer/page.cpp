#include "replay/viewer/page.hpp"

#include <initializer_list>
#include <string_view>

#include <nlohmann/json.hpp>

#include "base/assert.hpp"
#include "base/text.hpp"

namespace stockade::embedded {
extern const std::string_view page_html, page_css, views_css;
extern const std::string_view dom_js, keyboard_js, viewport_js, viewer_data_js, timeline_js, step_panel_js, chooser_js,
    part_layout_js, structure_view_js, tile_shapes_js, grid_camera_js, grid_view_js, map_view_js, report_view_js,
    script_view_js, items_view_js, main_js;
}  // namespace stockade::embedded

namespace stockade::viewer {
namespace {

void fill_in(std::string& page, std::string_view placeholder, std::initializer_list<std::string_view> pieces) {
    std::string text;
    for (const std::string_view piece : pieces) text += piece;
    const std::size_t position = page.find(placeholder);
    STOCKADE_ASSERT(position != std::string::npos);
    page.replace(position, placeholder.size(), text);
}

/// With no `<`, no name can end the element that holds it. A direction override is shown as its code.
std::string inert(std::string_view json) {
    std::string text;
    for (const char letter : escape_direction_controls(json, R"(\\u)")) {
        if (letter == '<') {
            text += "\\u003c";
        } else {
            text += letter;
        }
    }
    return text;
}

}  // namespace

std::string page_of(const ViewerData& data) {
    using namespace embedded;
    std::string page(page_html);
    fill_in(page, "<!-- style -->", {"<style>\n", page_css, views_css, "</style>"});
    fill_in(page, "<!-- script -->",
            {"<script>\n\"use strict\";\n", dom_js, keyboard_js, viewport_js, viewer_data_js, timeline_js,
             step_panel_js, chooser_js, part_layout_js, structure_view_js, tile_shapes_js, grid_camera_js, grid_view_js,
             map_view_js, report_view_js, script_view_js, items_view_js, main_js, "</script>"});
    fill_in(page, "<!-- data -->",
            {R"(<script id="data" type="application/json">)", inert(compact_json(data.json)), "</script>"});
    return page;
}

}  // namespace stockade::viewer
