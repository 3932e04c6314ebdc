"""The theatre's music, as scores. In a tune a note is its name, and then its beats if they are not one; "r" is a rest."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Score:
    tempo: int
    style: str
    leads: tuple[str, str]  # The tune is played twice, by one and then by the other.
    chords: str  # One for each bar.
    tune: str


SCORES = {
    "title": Score(150, "waltz", ("music_box", "reed"), "Dm Dm Gm Dm Bb Gm A A Dm F Gm Dm Bb A Dm Dm", """
        A4 D5 F5 | A5:2 G#5:.5 A5:.5 | Bb5:1.5 A5:.5 G5 | F5:2 D5 | D5 F5 Bb5 | Bb5:1.5 A5:.5 G5 | E5 C#5 E5 | A5:3 |
        A4 D5 F5 | C6:2 A5 | D6:1.5 C6:.5 Bb5 | A5:2 F5 | G5 F5 D5 | E5:1.5 F5:.5 C#5 | D5:3 | r:3"""),
    "programme": Score(104, "stroll", ("flute", "music_box"), "F Dm Gm C F Am Bb C Dm Bb F C Gm C F F", """
        C5 F5:.5 G5:.5 A5 C5 | D5:1.5 F5:.5 A5:2 | Bb5 A5:.5 G5:.5 D5 G5 | E5:3 r | C5 F5:.5 G5:.5 A5 F5 | E5:1.5 A5:.5 C6:2 |
        D6 C6:.5 Bb5:.5 F5 Bb5 | G5:3 r | A5:.5 F5:.5 D5 A5:2 | Bb5:.5 F5:.5 D5 Bb5:2 | C6 A5 F5 A5 | G5:2 E5 C5 |
        D5 G5 Bb5:1.5 A5:.5 | G5 E5 C5 E5 | F5:3 r | r:4"""),
    "rooftops": Score(144, "march", ("reed", "brass"), "Am Am F G Am C Dm E F G Em Am Dm F E E", """
        A4:.5 C5:.5 E5 E5:.5 D5:.5 E5 | A5:1.5 G5:.5 E5:2 | F5:.5 E5:.5 F5 A5 C5 | D5:3 r | A4:.5 C5:.5 E5 E5:.5 D5:.5 E5 |
        G5:1.5 E5:.5 C6:2 | A5:.5 G5:.5 F5 D5 F5 | E5:2 G#5 B5 | C6:1.5 A5:.5 F5 A5 | B5:1.5 G5:.5 D5 G5 | B5:.5 A5:.5 G5 E5 G5 |
        A5:3 r | F5:.5 G5:.5 A5 D6 A5 | C6:.5 B5:.5 A5 F5 A5 | G#5 B5 E5 G#5 | B4:2 r:2"""),
    "paper_sea": Score(186, "waltz", ("flute", "reed"), "Em Em D D C G B B Em G Am Em C B Em Em Am Em Am B C G B B", """
        E5:1.5 F#5:.5 G5 | B5:2 G5 | A5:1.5 G5:.5 F#5 | D5:2 F#5 | G5:1.5 F#5:.5 E5 | D5 G5 B5 | F#5:2 D#5 | B4:3 |
        E5:1.5 F#5:.5 G5 | D6:2 B5 | C6:1.5 B5:.5 A5 | G5:2 B5 | E5 G5 C6 | B5:1.5 A5:.5 F#5 | E5:3 | r:2 B5 |
        C6 A5 E5 | B5 G5 E5 | A5:.5 B5:.5 C6 E6 | D#6:2 B5 | C6:1.5 G5:.5 E5 | B5:1.5 G5:.5 D5 | D#5 F#5 A5 | B5:2 r"""),
    "clockwork": Score(156, "drive", ("music_box", "brass"), "Cm Cm Ab Bb Cm Fm G G Ab Eb Fm Cm Ab Fm G G", """
        C5:.5 r:.5 G5:.5 r:.5 Eb5:.5 F5:.5 G5 | C6:.5 G5:.5 Eb5:.5 G5:.5 C5:2 | Ab5:.5 r:.5 Eb5:.5 r:.5 C5:.5 Eb5:.5 Ab5 |
        Bb5:1.5 F5:.5 D5:2 | C5:.5 r:.5 G5:.5 r:.5 Eb5:.5 F5:.5 G5 | Ab5:.5 G5:.5 F5:.5 Ab5:.5 C6:2 | B5 G5 D5 F5 | G5:3 r |
        C6:1.5 Bb5:.5 Ab5 Eb5 | Bb5:1.5 Ab5:.5 G5 Eb5 | F5:.5 G5:.5 Ab5 C6 Ab5 | G5:2 Eb5 C5 | Eb5:.5 Ab5:.5 C6 Eb6 C6 |
        F5:.5 Ab5:.5 C6 F5 Ab5 | G5:.5 B5:.5 D6 B5 G5 | D5:2 B4:2"""),
    "boss": Score(172, "drive", ("brass", "reed"), "Gm Gm Ab Gm Eb Cm D D Gm Bb Cm Eb Cm Ab D D", """
        G4:.5 G4:.5 D5 G5:1.5 F#5:.5 | G5:.5 Bb5:.5 A5:.5 G5:.5 D5:2 | Eb5:.5 Eb5:.5 Ab5 C6:1.5 Ab5:.5 | Bb5 G5 D5:2 |
        Eb5 G5 Bb5:1.5 G5:.5 | C6:.5 Bb5:.5 G5:.5 Eb5:.5 C5:2 | D5:.5 F#5:.5 A5:.5 C6:.5 A5 F#5 | D6:3 r |
        D6:1.5 Bb5:.5 G5 Bb5 | D6:1.5 Bb5:.5 F5 Bb5 | Eb6:1.5 C6:.5 G5 C6 | Eb6:2 Bb5 G5 | G5:.5 C6:.5 Eb6 G5:.5 C6:.5 Eb6 |
        Ab5:.5 C6:.5 Eb6 C6 Ab5 | A5 F#5 D5 F#5 | A5:.5 F#5:.5 D5:.5 C5:.5 A4 F#4"""),
    "victory": Score(126, "march", ("brass", "music_box"), "C F G C Am F G C", """
        G4:.5 C5:.5 E5 G5:1.5 E5:.5 | A5:1.5 F5:.5 C6:2 | B5:.5 A5:.5 G5 D5 G5 | E5:3 r | E5:.5 A5:.5 C6 A5 E5 |
        F5:.5 A5:.5 C6 A5 F5 | D5 G5 B5 D6 | C6:3 r"""),
    "defeat": Score(84, "waltz", ("music_box", "flute"), "Am F Dm E Am Dm E Am", """
        E5:2 C5 | A5:2 F5 | F5 E5 D5 | B4:3 | C5:1.5 D5:.5 E5 | F5:2 D5 | B4 G#4 B4 | A4:3"""),
}
