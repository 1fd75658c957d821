#include "core/replication/client.hpp"

#include <algorithm>
#include <utility>

#include "core/malformed.hpp"

namespace stockade {

template <class Change>
void Client::change(Channel& channel, Change apply) {
    if (channel.sent.sequence != 0) hash_ -= channel.hash();
    apply();
    hash_ += channel.hash();
    next_event_ = std::min({next_event_, channel.resend_at, channel.rebuild_at});
}

void Client::launch(const Update& update, bool is_acknowledgement, Milliseconds arrives_at) {
    in_flight_.push_back({++packets_sent_, arrives_at, is_acknowledgement, update});
    hash_ += in_flight_.back().hash();
    next_event_ = std::min(next_event_, arrives_at);
}

void Client::send(const Update& update, Milliseconds now) {
    Channel& channel = channels_[update.label];
    if (!channel.is_busy()) busy_.push_back(update.label);
    change(channel, [&] {
        channel.sent = update;
        channel.resend_at = now + resend_time;
    });
    launch(update, false, now + network_latency);
}

// Only an action can lose a packet, so every resend arrives and the loop ends, however long the wait.
void Client::advance_to(Milliseconds time) {
    while (next_event_ <= time) {
        const Milliseconds now = std::exchange(next_event_, never);
        deliver_packets(now);
        serve_channels(now);
    }
}

void Client::deliver_packets(Milliseconds now) {
    arriving_.clear();
    std::erase_if(in_flight_, [&](const Packet& packet) {
        if (packet.arrives_at <= now) {
            arriving_.push_back(packet);
            return true;
        }
        next_event_ = std::min(next_event_, packet.arrives_at);
        return false;
    });
    for (const Packet& packet : arriving_) deliver(packet, now);
}

void Client::deliver(const Packet& packet, Milliseconds now) {
    hash_ -= packet.hash();
    const Update& update = packet.update;
    Channel& channel = channels_[update.label];
    if (packet.is_acknowledgement) {
        if (update.sequence == channel.sent.sequence) change(channel, [&] { channel.resend_at = never; });
        return;
    }
    // A stale update is acknowledged too, since the first acknowledgement may have been lost.
    launch(update, true, now + network_latency);
    if (update.sequence <= channel.received.sequence) return;
    change(channel, [&] {
        const bool is_structure = update.replica.kind == Replica::Kind::structure;
        if (!is_structure || update.replica.type != channel.received.replica.type) channel.rebuilt_from = {};
        channel.received = update;
        channel.rebuild_at = is_structure ? std::min(channel.rebuild_at, now + client_rebuild_time) : never;
    });
}

void Client::serve_channels(Milliseconds now) {
    std::erase_if(busy_, [&](Label label) {
        Channel& channel = channels_[label];
        if (channel.rebuild_at <= now) {
            change(channel, [&] {
                channel.rebuilt_from = channel.received.replica.sync;
                channel.rebuild_at = never;
            });
        }
        if (channel.resend_at <= now) {
            change(channel, [&] { channel.resend_at = now + resend_time; });
            launch(channel.sent, false, now + network_latency);
        }
        next_event_ = std::min({next_event_, channel.resend_at, channel.rebuild_at});
        return !channel.is_busy();
    });
}

void Client::clear() {
    packets_sent_ = 0;
    in_flight_.clear();
    channels_.clear();
    busy_.clear();
    next_event_ = never;
    hash_ = 0;
}

void Client::delay(std::size_t packet, Milliseconds duration) {
    STOCKADE_DEBUG_ASSERT(packet < in_flight_.size() && duration >= 0);
    Packet& late = in_flight_[packet];
    hash_ -= late.hash();
    late.arrives_at = std::min(late.arrives_at + duration, 2 * total_max);
    hash_ += late.hash();
}

void Client::drop(std::size_t packet) {
    STOCKADE_DEBUG_ASSERT(packet < in_flight_.size());
    hash_ -= in_flight_[packet].hash();
    in_flight_.erase(in_flight_.begin() + static_cast<std::ptrdiff_t>(packet));
}

void Client::duplicate(std::size_t packet) {
    const Packet original = in_flight_[packet];
    launch(original.update, original.is_acknowledgement, original.arrives_at);
}

void Client::reorder(std::size_t packet) {
    STOCKADE_DEBUG_ASSERT(packet + 1 < in_flight_.size());
    Packet& first = in_flight_[packet];
    Packet& second = in_flight_[packet + 1];
    hash_ -= first.hash() + second.hash();
    std::swap(first.update, second.update);
    std::swap(first.is_acknowledgement, second.is_acknowledgement);
    hash_ += first.hash() + second.hash();
}

Hash Client::hash_from_scratch() const {
    Hash sum = 0;
    for (const Packet& packet : in_flight_) sum += packet.hash();
    for (const auto& [label, channel] : channels_.entries()) sum += channel.hash();
    return sum;
}

ClientSnapshot Client::snapshot() const {
    ClientSnapshot snapshot{.packets_sent = packets_sent_, .in_flight = in_flight_};
    for (const Label label : busy_) snapshot.channels.push_back(*channels_.find(label));
    for (const auto& [label, channel] : channels_.entries()) {
        if (!channel.is_busy()) snapshot.channels.push_back(channel);
    }
    std::sort(snapshot.channels.begin() + std::ssize(busy_), snapshot.channels.end(),
              [](const Channel& left, const Channel& right) { return left.sent.label < right.sent.label; });
    return snapshot;
}

void Client::restore(const ClientSnapshot& snapshot, const Content& content, Milliseconds now) {
    clear();
    const auto is_ahead = [&](Milliseconds time) { return time == never || (time > now && time <= 2 * total_max); };
    packets_sent_ = snapshot.packets_sent;
    for (Channel channel : snapshot.channels) {
        channel.sent.revive(content);
        channel.received.revive(content);
        well_formed(channel.sent.sequence > 0 && channels_.find(channel.sent.label) == nullptr &&
                        is_ahead(channel.resend_at) && is_ahead(channel.rebuild_at) && channel.rebuilt_from.valid(),
                    "a client's channel is out of range");
        channels_[channel.sent.label] = channel;
        if (channel.is_busy()) busy_.push_back(channel.sent.label);
    }
    in_flight_ = snapshot.in_flight;
    for (Packet& packet : in_flight_) {
        packet.update.revive(content);
        well_formed(
            channels_.find(packet.update.label) != nullptr && is_ahead(packet.arrives_at) && packet.arrives_at != never,
            "a packet is out of range");
    }
    next_event_ = now;
    hash_ = hash_from_scratch();
}

}  // namespace stockade
