import { startDialogs } from "./dialogs.js";
import { byId } from "./dom.js";
import { startInvitation } from "./invitation.js";
import { startKeys } from "./keys.js";
import { Page } from "./page.js";
import { setup } from "./setup.js";
import { startSounds } from "./sounds.js";

startDialogs();
startKeys();
startInvitation();
startSounds(byId("mute"));
Promise.all([import(setup.script), setup.dealScript ? import(setup.dealScript) : null]).then(([game, deal]) =>
  new Page(game, deal).start(),
);
