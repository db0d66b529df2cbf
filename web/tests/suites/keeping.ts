import "../mines";
import "../buttons";
import "../review";
import "../shelf";
import "../storage";
import "../stored";
import "../offline";
import "../random";
