// Ranks the entries that docs/search.py lists, word by word and in any order. Sphinx supplies the
// stemmer, the index of each page's text, and the list that shows the results.
"use strict";

(() => {
  // What a word counts for in each part of an entry, and anywhere on the entry's page.
  const WEIGHTS = { title: 1, keywords: 1, context: 0.7, summary: 0.6, prose: 0.4 };
  const PAGE_WEIGHT = 0.25;
  // A word that only starts like another, as "solver" does like "solve", counts for this share.
  const PREFIX_SHARE = 0.6;
  const MOST_RESULTS = 30;

  // British spellings, and a few words that the stemmer cannot tell are the same. The manual goes
  // through these as the query does, so it does no harm that "noise" becomes "noize".
  const SPELLINGS = [
    [/(...)our/, "$1or"],
    [/([iy])s(e[drs]?|ing|ations?)$/, "$1z$2"],
    [/tre(s?)$/, "ter$1"],
    [/tred$/, "tered"],
    [/^grey/, "gray"],
    [/^disc(s?)$/, "disk$1"],
    [/^hexagon(s|al)?$/, "hex"],
    [/^coords?$/, "coordinate"],
    [/^axes$/, "axis"],
    [/^3d$/, "voxel"],
  ];

  const stemmer = new Stemmer();

  function wordsOf(text) {
    const withAStar = text.toLowerCase().replace(/\ba(\*|[ -]star\b)/g, "astar");
    const withDimensions = withAStar.replace(/\b(\d)-d\b/g, "$1d");
    return withDimensions.match(/[\p{L}\p{N}]+/gu) ?? [];
  }

  // A name such as HexGrid is found whole, and by each of its parts.
  function wordsAndPartsOf(text) {
    const inParts = text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
    return [...new Set([...wordsOf(text), ...wordsOf(inParts)])];
  }

  const knownStems = new Map();

  function stemOf(word) {
    if (!knownStems.has(word)) {
      const respelled = SPELLINGS.reduce((text, [from, to]) => text.replace(from, to), word);
      knownStems.set(word, stemmer.stemWord(respelled));
    }
    return knownStems.get(word);
  }

  function likeness(one, other) {
    if (one === other) return 1;
    const isPrefix = one.startsWith(other) || other.startsWith(one);
    return isPrefix && Math.min(one.length, other.length) >= 4 ? PREFIX_SHARE : 0;
  }

  function stemsOf(entry) {
    const stems = {};
    for (const part of Object.keys(WEIGHTS)) stems[part] = wordsAndPartsOf(entry[part]).map(stemOf);
    return stems;
  }

  function weightIn(stems, stem) {
    let best = 0;
    for (const [part, weight] of Object.entries(WEIGHTS)) {
      for (const other of stems[part]) best = Math.max(best, weight * likeness(stem, other));
    }
    return best;
  }

  function pagesWith(word) {
    const { terms, titleterms, docnames } = Search._index;
    const pages = new Set();
    for (const table of [terms, titleterms]) {
      for (const stem of [stemmer.stemWord(word), stemOf(word)]) {
        if (!Object.hasOwn(table, stem)) continue;
        for (const number of [table[stem]].flat()) pages.add(docnames[number]);
      }
    }
    return pages;
  }

  // One word of the query: its weight in each entry, and how much it tells, as its inverse
  // document frequency.
  function lookUp(word, stemsByEntry) {
    const stem = stemOf(word);
    const weights = stemsByEntry.map((stems) => weightIn(stems, stem));
    const pages = pagesWith(word);
    const frequency = weights.reduce((sum, weight) => sum + weight, 0) + pages.size / 4;
    const rarity = frequency ? Math.log(1 + weights.length / (frequency + 2)) : 0;
    return { stem, weights, pages, rarity: stopwords.has(word) ? rarity / 5 : rarity };
  }

  function scoreOf(entry, number, stems, terms) {
    // A word that is somewhere on a page is no reason to list each of that page's entries.
    if (!entry.isPage && terms.every((term) => !term.weights[number])) return 0;
    let score = 0;
    let missed = 0;
    for (const term of terms) {
      const onPage = term.pages.has(entry.page) ? PAGE_WEIGHT : 0;
      const weight = Math.max(term.weights[number], onPage);
      score += term.rarity * weight;
      if (!weight && term.rarity) missed += 1;
    }
    // Of entries that match alike, the one whose title has no other words comes first.
    const asked = stems.title.filter((stem) => terms.some((term) => term.stem === stem));
    const titleShare = asked.length / Math.max(stems.title.length, 1);
    // AnyGrid, the batch forms and voxels mostly repeat what another entry says.
    const isAskedFor = terms.some((term) => ["voxel", "batch"].includes(term.stem));
    const isRepeat = /AnyGrid|\bbatch\b|[vV]oxel/.test(entry.context) && !isAskedFor;
    // Of a function and a method of the same name, the function is the place to start.
    const rank = isRepeat ? 0.7 : entry.isPage ? 1.02 : 1;
    return score * 0.8 ** missed * (1 + 0.15 * titleShare) * rank;
  }

  // Sphinx shows these from the last to the first. Each has a description, so that no page has to
  // be fetched, which a manual that is opened from a disk may not do.
  Search._performSearch = (query) => {
    document.getElementById("search-progress")?.replaceChildren();
    const stemsByEntry = SEARCH_ENTRIES.map(stemsOf);
    const terms = [...new Set(wordsOf(query))].map((word) => lookUp(word, stemsByEntry));
    const scored = SEARCH_ENTRIES.map((entry, number) => {
      return { entry, score: scoreOf(entry, number, stemsByEntry[number], terms) };
    });
    const ranked = scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
    return ranked.slice(0, MOST_RESULTS).reverse().map(({ entry, score }) => {
      const anchor = entry.anchor && `#${entry.anchor}`;
      const description = entry.summary.replace(/[.:]$/, "") || "in the manual";
      return [entry.page, entry.label, anchor, description, score, entry.page, "text"];
    });
  };
})();
