// The operators' announcement, and their word that the site is under maintenance.

import { closeDialogs } from "./dialogs.js";
import { byId, write } from "./dom.js";
import { notes } from "./memory.js";
import { toast } from "./notices.js";

/** @import { State } from "./contract.js" */
/** @typedef {{announcement: string, maintenance: boolean, maintenance_note: string}} News */

/** @type {News} */
const NOTHING = { announcement: "", maintenance: false, maintenance_note: "" };
const LONGEST_PREVIEW = 50;

export class Bulletin {
  constructor() {
    this.news = NOTHING;
    this.isBetweenHands = false;
    /** What has been said aloud, which a reconnect does not say again. */
    this.told = { announcement: notes.get("announcement", ""), maintenance: false };
  }

  /** @param {State} state */
  render({ table }) {
    this.isBetweenHands = !table.playing && table.closed === null;
    this.draw();
  }

  /** @param {News} news */
  hear(news) {
    this.news = news;
    this.draw();
    const { announcement, maintenance } = news;
    if (maintenance && !this.told.maintenance && !this.isBetweenHands)
      toast(gettext("The site is about to have maintenance. Finish this hand as usual."));
    else if (!maintenance && this.told.maintenance) toast(gettext("The maintenance is over."));
    else if (announcement && announcement !== this.told.announcement) toast(preview(announcement));
    this.told = { announcement, maintenance };
    notes.set("announcement", announcement);
  }

  /** A new socket is told only if there is news, so the old is dropped. */
  onReconnect() {
    this.news = NOTHING;
    this.draw();
  }

  /** @private */
  draw() {
    const { announcement, maintenance, maintenance_note: note } = this.news;
    const flag = byId("open-bulletin");
    flag.hidden = !(announcement || maintenance);
    write(flag, maintenance ? gettext("Maintenance") : gettext("Announcement"));
    if (flag.hidden) closeDialogs("bulletin");
    for (const line of document.querySelectorAll(".held"))
      line.toggleAttribute("hidden", !(maintenance && this.isBetweenHands));
    byId("bulletin-maintenance").hidden = !maintenance;
    byId("bulletin-announcement").hidden = !announcement;
    write(byId("bulletin-announcement"), announcement);
    for (const place of document.querySelectorAll(".maintenance-note")) write(place, note);
  }
}

/** A long one would cover the cards. @param {string} text */
function preview(text) {
  const characters = [...text];
  return characters.length > LONGEST_PREVIEW ? `${characters.slice(0, LONGEST_PREVIEW).join("")}…` : text;
}
