#include "testing/unpacked.hpp"

#include <utility>

#include "replay/stlog/frames.hpp"

namespace stockade::stlog {

std::vector<Section> unpack(std::string log) {
    std::vector<Section> sections;
    FrameReader frames(InputFile("log", std::move(log)));
    while (const std::optional<Frame> frame = frames.next()) {
        sections.push_back({frame->tag, frame->steps, std::string(frames.payload_of(*frame))});
    }
    return sections;
}

std::string pack(const std::vector<Section>& sections) {
    std::string log;
    FrameEncoder encoder;
    encoder.add_preamble(log);
    for (const auto& [tag, steps, payload] : sections)
        encoder.add_frame(log, (tag + "    ").substr(0, 4), steps, payload);
    return log;
}

}  // namespace stockade::stlog
