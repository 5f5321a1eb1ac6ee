// Puts the playground together. Each part watches the desk, and edits its open sheet.
import { mountAnswer } from "./answer.js";
import { Board } from "./board.js";
import { Desk } from "./desk.js";
import { mountEditor } from "./editor.js";
import { mountGenerator } from "./generator.js";
import { Hand } from "./hand.js";
import { mountKeys } from "./keys.js";
import { mountOptions } from "./options.js";
import { mountPointers } from "./pointers.js";
import { mountSharing } from "./sharing.js";
import { mountStoredMaps } from "./stored-maps.js";
import { mountTabs } from "./tabs.js";
import { mountTheme } from "./theme.js";
import { mountToolbar } from "./toolbar.js";

const desk = new Desk();
const board = new Board(desk);
const hand = new Hand(desk, board);

mountTheme(() => board.recolour());
mountTabs(desk);
mountToolbar(desk, board);
mountPointers(desk, board, hand);
mountKeys(desk, board, hand);
mountAnswer(desk);
mountOptions(desk);
mountEditor(desk);
mountGenerator(desk);
mountStoredMaps(desk);
mountSharing(desk);
