// What a page of the site adds: the daily, its week and calendar, and the list of chapters.

const STAY_MS = 3 * 60 * 60 * 1000; // For so long after a move, midnight does not take the day away.

const formatted = (day, parts) => new Date(day).toLocaleDateString(words.language, { ...parts, timeZone: "UTC" });
const isPlayable = (day) => site.first <= day && day <= site.last && day <= today();

// A link to a day, with its stars. A day that can't be played is no link.
function dayLink(day, label) {
  const link = document.createElement("a");
  link.append(label, document.createElement("small"));
  link.lastChild.textContent = starText(starsOn(day));
  link.className = `day stars-${starsOn(day)}`;
  link.setAttribute("aria-label", `${formatted(day, { dateStyle: "full" })}, ${starLabel(starsOn(day))}`);
  if (day === table?.maze.day) link.setAttribute("aria-current", true);
  if (isPlayable(day)) link.href = day === today() ? "index.html" : `index.html?day=${day}`;
  return link;
}

function showWeek() {
  const flame = document.createElement("span");
  flame.id = "streak";
  flame.append(`🔥${streak()}`, document.createElement("small"));
  flame.lastChild.textContent = site.words.streak;
  byId("chooser").replaceChildren(...weekOf(table.maze.day).map((day, n) => dayLink(day, site.weekdays[n])), flame);
  byId("row").hidden = false;
}

function showMonth(anyDay) {
  const firstDay = `${anyDay.slice(0, 8)}01`;
  const cells = site.weekdays.map((name) => Object.assign(document.createElement("small"), { textContent: name }));
  for (let blank = 0; blank < weekdayOf(firstDay); blank += 1) cells.push(document.createElement("span"));
  let day = firstDay;
  for (; day.startsWith(anyDay.slice(0, 8)); day = daysAfter(day, 1)) cells.push(dayLink(day, Number(day.slice(8))));
  byId("days").replaceChildren(...cells);
  byId("month").textContent = formatted(firstDay, { year: "numeric", month: "long" });
  for (const [id, beyond] of [["earlier", daysAfter(firstDay, -1)], ["later", day]]) {
    byId(id).disabled = !isPlayable(beyond);
    byId(id).onclick = () => showMonth(beyond);
  }
}

function openCalendar() {
  showMonth(table?.maze.day || [site.first, today(), site.last].sort()[1]);
  byId("calendar").showModal();
}

function openChapters() {
  byId("chapters").querySelectorAll("a small").forEach((label, chapter) => {
    const stars = site.chapters[chapter].map(starsOn);
    label.textContent = `★ ${stars.reduce((sum, each) => sum + each)}/${MAX_STARS * stars.length}`;
  });
  byId("chapters").showModal();
}

// When a chapter has nothing left to solve, Next leads to the others.
function offerChapters() {
  if (!nextUnsolved()) byId("next").hidden = !run.isFinished;
  byId("next").onclick = nextUnsolved() ? () => choose(nextUnsolved()) : openChapters;
}

function tellOfNoDaily(text) {
  byId("no-daily").textContent = text;
  byId("no-daily").hidden = false;
}

// The day that the link names, or else the one that this tab is in the middle of, or else today.
function dayWanted() {
  const asked = new URLSearchParams(location.search).get("day")?.slice(0, 10); // A chat may add a full stop.
  if (asked && Date.parse(asked) && daysAfter(asked, 0) === asked) return asked;
  const played = recall("played", "sessionStorage");
  const isInPlay = history.state?.day === played?.day && Date.now() - played?.at < STAY_MS;
  return isInPlay ? played.day : today();
}

function openDaily() {
  const day = dayWanted();
  const spelled = (each) => ({ day: formatted(each, { dateStyle: "long" }) });
  byId("still").hidden = true;
  if (day > site.last) return tellOfNoDaily(fill(site.words.ended, spelled(site.last)));
  if (day < site.first) return tellOfNoDaily(fill(site.words.not_begun, spelled(site.first)));
  // A friend further east may be on tomorrow's already.
  if (day > daysAfter(today(), 1)) return tellOfNoDaily(site.words.too_early);
  history.replaceState({ day }, ""); // A reload keeps it, and the link to today does not.
  alsoShow.push(showWeek);
  alsoSave.push(() => keep("played", { day, at: Date.now() }, "sessionStorage"));
  window.meiroDay = openMaze;
  const script = document.createElement("script");
  script.src = `days/${day}.js`;
  script.onerror = () => tellOfNoDaily(site.words.not_loaded);
  document.head.append(script);
  // A phone may keep the tab for days. A run that is under way is not taken from the player.
  document.addEventListener("visibilitychange", () => {
    const isUnderWay = run?.hasMoved && !run.isFinished;
    if (!document.hidden && day !== dayWanted() && !isUnderWay) location.reload();
  });
}

byId("open-calendar").hidden = byId("open-chapters").hidden = false;
byId("open-calendar").onclick = openCalendar;
byId("open-chapters").onclick = openChapters;
if (mazes.length) {
  alsoShow.push(offerChapters);
  openPack();
} else {
  openDaily();
}
