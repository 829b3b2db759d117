// The counterpart of internal/fuzzy. Lengths and distances are in code points.

/** @param {string} name */
export const normalizeName = (name) => name.replace(/[^\p{L}\p{N}]+/gu, "").toLowerCase();

/** @param {string} text */
export const countCodePoints = (text) => [...text].length;

/** Splits a name at separators and capitals, in lower case. @param {string} name */
export function splitWords(name) {
  return name
    .replace(/(?<=[^\p{Lu}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})(?!\p{Lu}s(?!\p{Ll}))/gu, " ")
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);
}

/**
 * Returns a function that applies each pass to a word. A pass replaces the first suffix that matches.
 * @param {{minStemLength: number, replacements: string[][]}[]} passes
 * @returns {(word: string) => string}
 */
export function createStemmer(passes) {
  /** Scoring stems the same few words for each name and summary. @type {Map<string, string>} */
  const stems = new Map();
  return (word) => {
    let stem = stems.get(word);
    if (stem !== undefined) return stem;
    stem = word;
    for (const { minStemLength, replacements } of passes) {
      // Iterators and destructuring are slow until the code is compiled, which is after a first query.
      for (let i = 0; i < replacements.length; i++) {
        const suffix = replacements[i][0];
        if (stem.endsWith(suffix) && countCodePoints(stem) - suffix.length >= minStemLength) {
          stem = stem.slice(0, -suffix.length) + replacements[i][1];
          break;
        }
      }
    }
    stems.set(word, stem);
    return stem;
  };
}

/** Returns the largest edit distance at which input still counts as a misspelling. @param {string} input */
export function getMaxEditDistance(input) {
  const length = countCodePoints(input);
  if (length < 3) return 0;
  return length < 8 ? 1 : 2;
}

/**
 * Counts insertions, deletions, substitutions and adjacent transpositions. Any distance above limit is limit + 1.
 * @type {(input: string, candidate: string, limit: number) => number}
 */
export function computeEditDistance(input, candidate, limit) {
  const [a, b] = [[...input], [...candidate]];
  if (Math.abs(a.length - b.length) > limit) return limit + 1;
  let previous = Array.from({ length: b.length + 1 }, (_, j) => j);
  let beforePrevious = previous;
  for (let i = 1; i <= a.length; i++) {
    const current = [i];
    for (let j = 1; j <= b.length; j++) {
      current[j] = Math.min(previous[j - 1] + Number(a[i - 1] !== b[j - 1]), previous[j] + 1, current[j - 1] + 1);
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) current[j] = Math.min(current[j], beforePrevious[j - 2] + 1);
    }
    if (current.every((distance) => distance > limit)) return limit + 1;
    [beforePrevious, previous] = [previous, current];
  }
  return Math.min(previous[b.length], limit + 1);
}

/**
 * Returns the first of the candidates with the lowest edit distance from input, or "" if none is close enough.
 * @type {(input: string, candidates: string[]) => string}
 */
export function findClosest(input, candidates) {
  const normalized = normalizeName(input);
  let best = "";
  let bestDistance = getMaxEditDistance(normalized) + 1;
  for (const candidate of candidates) {
    const distance = computeEditDistance(normalized, normalizeName(candidate), bestDistance);
    if (distance < bestDistance) [best, bestDistance] = [candidate, distance];
  }
  return best;
}

/** Returns the words at an edit distance of 1 from word, with repeats, whose new letter is in a-z. @param {string} word */
export function listSingleEdits(word) {
  const characters = [...word];
  return [...characters, ""].flatMap((character, i) => {
    const [prefix, suffix] = [characters.slice(0, i).join(""), characters.slice(i + 1).join("")];
    const edits = [..."abcdefghijklmnopqrstuvwxyz"].flatMap((letter) =>
      character && letter !== character
        ? [prefix + letter + character + suffix, prefix + letter + suffix]
        : [prefix + letter + character + suffix],
    );
    if (suffix) edits.push(prefix + characters[i + 1] + character + characters.slice(i + 2).join(""));
    return character ? [...edits, prefix + suffix] : edits;
  });
}
