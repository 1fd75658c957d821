#include "base/flight_recorder.hpp"

#include <algorithm>

namespace stockade {

void FlightTrack::append(std::string_view more) {
    if (more.size() > bytes.size() - size) return;
    std::ranges::copy(more, bytes.data() + size);
    size += more.size();
}

FlightTrack* FlightRecorder::take_track() {
    for (FlightTrack& track : shared_->tracks) {
        if (track.is_taken.exchange(true)) continue;
        track.clear();
        return &track;
    }
    return nullptr;
}

std::vector<std::string> FlightRecorder::records() const {
    std::vector<std::string> all;
    for (const FlightTrack& track : shared_->tracks) {
        // Code that crashed may have written anywhere.
        if (track.is_taken) all.emplace_back(track.bytes.data(), std::min(track.size, track.bytes.size()));
    }
    return all;
}

}  // namespace stockade
