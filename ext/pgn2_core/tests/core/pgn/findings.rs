//! Inputs that once made two ways of reading disagree, or made one panic.

use pgn2_core::pgn::Options;

use super::agreement::assert_readings_agree;

const FINDINGS: &[&[u8]] = &[
    // Control bytes made the text after a game look like a binary file.
    b"1. e4 *\n[\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\n",
    b"1. e4 *\ne4 e5 \x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01",
    // A game ended before a last line that then proved to be no game.
    b"[A \"\n\n[b]",
    b"1. e4\n\n1. Round",
    // A kept game read its trailer again, without the tag that had made it a banner.
    b"1. e4 1/2 e5 [A \"a\"][B \"b\"]",
    // A kept game's last line became a banner without its trailer.
    b"[A \"a\"]\n\n1\xC2\xBD: \"",
];

#[test]
fn every_finding_reads_the_same_every_way() {
    for (bytes, chunk) in FINDINGS.iter().flat_map(|bytes| [1, 2, 3, 7, 40].map(|chunk| (bytes, chunk))) {
        assert_readings_agree(bytes, Options::default(), chunk);
        assert_readings_agree(bytes, Options { strict: true, ..Options::default() }, chunk);
    }
}
