// Those who watch a score pad get each new score as soon as the server has it.
import { stayAwake } from "../site/awake.js";
import { find } from "../site/dom.js";
import { throwConfetti } from "../site/motion.js";
import { pollForNews } from "../site/news.js";
import { onFailure } from "../site/retries.js";

const page = find(document, "#watch", HTMLElement);
const isOver = () => Boolean(page.querySelector(".victory"));
let wasOver = isOver();

onFailure(page, () => {}); // This keeps a portal's page out, and the next poll is the retry.
pollForNews(location.pathname, {
  shown: () => ({ revision: find(page, "#score").dataset.revision, isWaiting: !document.hidden }),
  update: () => htmx.trigger("#watch", "news"),
  showOutage: (text) => Object.assign(find(page, "#trouble"), { textContent: text, hidden: !text }),
});

page.addEventListener("htmx:afterSwap", () => {
  if (isOver() && !wasOver) throwConfetti(page);
  wasOver = isOver();
  stayAwake(!wasOver);
});
stayAwake(!wasOver);
