"""Flat strings, ropes and slices, in Latin-1 and in UTF-16."""

from runners.random_programs.grammar import Rules

RULES: Rules = {
    # A rope is flattened when it is read, so each use needs a new one.
    "declarations": ["""const narrow = "0123456789abcdefghijklmnopqrstuvwxyz\\xe9", wide = "\\u0100\\ud83d\\ude00" + narrow;
function doubled(text, times) { while (times--) text += text; return text; }"""],
    "piece": ["narrow", "narrow", "wide", "s", "k"],
    "built": ["(@piece + @piece)", "(narrow + round)", "@piece.slice(@digit)", "(narrow + @piece).slice(3, 50)",
              "`${@piece}-${round}`", "@piece.substring(1, 30)"],
    "string": ["narrow", "wide", "(narrow + effects)", "(wide + narrow)", "narrow.slice(2)", "wide.slice(3)"],
    "text": ["s", "@built", "(@rare ? @built : s)"],
    "position": ["@index", "@index", "(round & 7)", "(round % 40)", "36", "-1"],
    "character": ["@text.charCodeAt(@position)", "@text.charCodeAt(@position)", "@text[@position]",
                  "@text.charAt(@position)", "@text.codePointAt(@position)", "@text.at(@position)"],
    "comparison": ["===", "==", "<", ">=", "!=="],
    "e": ["@character", "@character", "@text.length", "(@text @comparison @text)", "(@text + @e)",
          "@text.slice(@position, @position)", "@text.indexOf(@text)", "@text.startsWith(k)", "/[1x]/.test(@e)",
          "String.fromCharCode(@position)", "String(@e).length", "map.get(@text)", "@o[@text]", "(+ @text)",
          '@text.endsWith("f")', '@text.startsWith("01")', "@text.includes(k, @position)", "@text.lastIndexOf(k)",
          "@text.substring(@position)", "@text.substr(@position, 3)", "@text.padStart(@position & 63, k)",
          "@text.trim()", "@text.toLowerCase()", "(@e + @text)", "parseFloat(@text)", "parseInt(@text)",
          "@text.toUpperCase()", "(@text ? @e : @e)"],
    "simple": ["s = short(s + @e);", "s = @built; s = short(s);", "s = s.slice(1) + k;", "e += @character | 0;",
               "note(@character);"],
    "s": ["{\nconst u = @rare ? @built : @piece;\n@s<u>\n}",
          "{\nconst u = @rare ? @built : s, at = @position;\n"
          "for (let i = 0; i < 3; i++) {\nif (u.charCodeAt(at) === 48 + i) e++;\n@simple<u>\n}\n}",
          # Far into a long rope, a load that takes it for a flat string reads unmapped memory. The
          # test keeps the rope from being flattened.
          "{\nconst long = round > 31 && @rare ? doubled(narrow, 23) : @piece, at = long.length - 1;\n"
          "for (let i = 0; i < 3; i++) {\n@read_if_short\n}\n}",
          "for (const u of @text.slice(0, 3)) {\n@s<u>\n}",
          'switch (@text) {\ncase "abcdef": @simple\ncase narrow: @simple\nbreak;\ndefault: @simple\n}'],
    "read_if_short": ["if (long.length < 999) e += @far_character | 0;",
                      "if (at > 999) break;\nc ^= @far_character;\n@simple"],
    "far_character": ["long.charCodeAt(at)", "long.charCodeAt(at)", "long[at]", "long.codePointAt(at)"],
}
